#pragma once

#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Pane.h"

class QLabel;

namespace icr::ui {

class FigureView;

/// Plans that reach the target through other variables.
class AlternativesPane : public Pane {
    Q_OBJECT

public:
    explicit AlternativesPane(PersonSession& session);

protected:
    void refresh() override;

private:
    void showPlans(const QString& remark);
    void open(std::size_t plan);

    PersonSession& m_session;
    GridModel* m_model;
    QTableView* m_table;
    QLabel* m_remark;
    FigureView* m_chart;
    std::optional<Question> m_asked;
    std::vector<Plan> m_plans;
    JobSlot m_job;
};

} // namespace icr::ui
