#pragma once

#include "ui/study/AuditFigures.h"
#include "ui/study/FiguresTab.h"

class QComboBox;
class QSpinBox;

namespace icr::ui {

/// Reach and cost by the groups of one variable.
class AuditTab : public StudyTab {
    Q_OBJECT

public:
    explicit AuditTab(const Services& services);

    /// With the groups that were chosen here.
    StudyView grouped(StudyView view) const;

private:
    void refresh() override;
    std::size_t project() const;
    std::size_t bins() const;

    QLabel* m_projectLabel;
    QComboBox* m_project;
    QComboBox* m_variable;
    QSpinBox* m_bins;
    FigureGrid* m_figures;
    Groupings m_groupings;
    JobSlot m_job;
};

} // namespace icr::ui
