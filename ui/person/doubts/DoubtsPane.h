#pragma once

#include "core/sensitivity/SensitivityWords.h"
#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QRadioButton;

namespace icr::ui {

class FigureView;

/// "What if we are wrong?" for the plan on show: a sentence for each doubt, and the chart of one.
class DoubtsPane : public Pane {
    Q_OBJECT
public:
    explicit DoubtsPane(PersonSession& session);

protected:
    void refresh() override;

private:
    struct Entry {
        QRadioButton* choice = nullptr;
        QLabel* verdict = nullptr;
    };

    QWidget* makeList();
    void showDoubts(const QString& instead);
    void showChart();

    PersonSession& m_session;
    /// In the order of DoubtKind.
    std::array<Entry, 4> m_entries;
    QComboBox* m_step;
    QCheckBox* m_robust;
    QPushButton* m_keepRival;
    FigureView* m_chart;
    /// What the doubts are of, or will be.
    std::optional<ShownPlan> m_plan;
    std::shared_ptr<const Project> m_project;
    std::optional<PlanDoubts> m_doubts;
    /// Whether the user has chosen a doubt. Until then the weakest is shown.
    bool m_chosen = false;
    JobSlot m_job;
};

} // namespace icr::ui
