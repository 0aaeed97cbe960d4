#pragma once

#include "ui/data/Findings.h"
#include "ui/import/ImportDialog.h"
#include "ui/services/Workspace.h"

#include <QPointer>

class QStackedWidget;
class QTabBar;

namespace icr::ui {

class Banner;
class ElidedLabel;
class RowsPane;
class VariablesPane;

/// The project's table, and how well its equations and its graph describe it. It also opens the
/// import.
class DataWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit DataWorkspace(const Services& services);

    QList<QAction*> importActions() const override { return m_importActions; }
    QList<QAction*> exportActions() const override { return {m_graphExport}; }

    bool run() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeBar();
    void startImport(const QStringList& paths, ImportDialog::Part part);
    void invalidate();
    void examineIfShown();
    void setFindings(std::shared_ptr<const Findings> findings);
    void showState();

    Services m_services;
    QList<QAction*> m_importActions;
    QAction* m_graphExport;
    QPointer<ImportDialog> m_import;
    QTabBar* m_tabs;
    ElidedLabel* m_summary;
    Banner* m_state;
    QStackedWidget* m_panes;
    VariablesPane* m_variables;
    RowsPane* m_rows;
    std::shared_ptr<const Findings> m_findings;
    /// Whether the findings are of an earlier state of the project.
    bool m_stale = true;
    JobSlot m_examining;
};

} // namespace icr::ui
