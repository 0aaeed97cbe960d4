#pragma once

#include "ui/data/Findings.h"
#include "ui/services/Services.h"

#include <QSplitter>

class QTableView;

namespace icr::ui {

class Banner;
class FigureSheet;
class GridModel;
class MechanismPanel;

/// The variables with their scores, and for the selected one its equation and its figures.
class VariablesPane : public QSplitter {
    Q_OBJECT

public:
    explicit VariablesPane(const Services& services);

    /// Null clears the pane.
    void setFindings(std::shared_ptr<const Findings> findings);
    /// It holds until there are findings.
    void select(VariableId variable);

private:
    void showSelected();

    std::shared_ptr<const Findings> m_findings;
    std::optional<VariableId> m_selected;
    GridModel* m_model;
    QTableView* m_list;
    MechanismPanel* m_mechanism;
    Banner* m_misfit;
    FigureSheet* m_figures;
};

} // namespace icr::ui
