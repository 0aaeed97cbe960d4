#pragma once

#include "ui/person/plan/NoticeStrip.h"
#include "ui/person/session/PersonSession.h"

namespace icr::ui {

/// What the user must know about the plan on show: that it games the classifier, cannot reach the
/// target or is not needed, what is in doubt, what the bound promises, and why there is no plan.
class PlanNotices : public NoticeStrip {
    Q_OBJECT

public:
    PlanNotices(PersonSession& session, QWidget& page);

    void setBoundShown(bool shown);

private:
    void refresh();
    std::optional<Notice> problem() const;
    Notice judgePlan(const ShownPlan& shown);
    Notice explainUnreachable(const ShownPlan& shown);
    Notice doubtsAbout(const ShownPlan& shown) const;
    Notice caveatsAbout(const ShownPlan& shown) const;

    PersonSession& m_session;
    bool m_boundShown = false;
    /// What the binding constraints were last sought for.
    Question m_asked;
    QString m_bindings;
    JobSlot m_job;
};

} // namespace icr::ui
