#pragma once

#include "ui/services/Workspace.h"
#include "ui/shell/ProjectFiles.h"
#include "ui/shell/Recovery.h"

#include <QMainWindow>

class QActionGroup;
class QStackedWidget;

namespace icr::ui {

class FirstRules;
class FittedLabel;

/// Assembles the pages, the menus and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const Services& services);
    ~MainWindow() override;

    ProjectFiles& files() { return m_files; }
    Recovery& recovery() { return m_recovery; }
    Page page() const;
    void showPage(Page page);
    /// A page that has nothing to run leads to the Person page.
    void runPage();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeRail();
    void followDocument();
    void restoreLayout();
    void rememberLayout();

    Services m_services;
    ProjectFiles m_files;
    Recovery m_recovery{m_services};
    std::vector<Workspace*> m_workspaces;
    QStackedWidget* m_pages;
    QWidget* m_rail = nullptr;
    QActionGroup* m_pageActions;
    FittedLabel* m_notice;
    FirstRules* m_firstRules;
    bool m_mayClose = false;
};

} // namespace icr::ui
