#pragma once

#include "ui/person/session/PersonSession.h"

#include <QWidget>

namespace icr::ui {

class Banner;

/// What the user must know about the plan on show: that it games the classifier, cannot reach the
/// target or is not needed, what is in doubt, what the bound promises, and why there is no plan.
class PlanNotices : public QWidget {
    Q_OBJECT

public:
    PlanNotices(PersonSession& session, QWidget* parent);

    void setBoundShown(bool shown);

private:
    void refresh();
    bool reportProblem();
    void judgePlan(const ShownPlan& shown);
    void explainUnreachable(const ShownPlan& shown);
    void showDoubts();

    PersonSession& m_session;
    Banner* m_verdict;
    Banner* m_doubts;
    Banner* m_caveat;
    bool m_doubtsOpen = false;
    bool m_boundShown = false;

    /// What the hindrances were last sought for.
    Question m_asked;
    std::shared_ptr<const ModelRefits> m_askedUnder;
    QString m_hindrances;
    JobSlot m_job;
};

} // namespace icr::ui
