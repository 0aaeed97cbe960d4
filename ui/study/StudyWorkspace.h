#pragma once

#include "ui/export/ArtworkStyle.h"
#include "ui/export/Rendering.h"
#include "ui/services/Workspace.h"
#include "ui/study/ChosenProjects.h"
#include "ui/study/StudyExports.h"
#include "ui/study/StudySession.h"
#include "ui/study/StudyView.h"

class QBoxLayout;
class QComboBox;

class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace icr::ui {

class AuditTab;
class Banner;
class FittedLabel;
class StudyPanel;
class StudyTab;

/// Sets a study up, runs it, and shows its results as they come.
class StudyWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit StudyWorkspace(const Services& services);

    QList<QAction*> exportActions() const override { return m_exports->actions().first(1); }

    /// Its report is null until a study has results.
    const StudyView& view() const { return m_view; }
    bool isRunning() const { return m_study.isRunning(); }

    /// With the panel's settings, unless a study is running.
    bool run() override;
    /// Puts the choice into the panel, and supersedes a study that is running.
    void run(const StudyChoice& choice, Worth worth = Worth::Study);
    /// Keeps what is finished.
    void cancel() { m_study.cancel(); }
    StudyExports& exports() { return *m_exports; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeBar();
    QWidget* makeChoices();
    QWidget* makeTabs();
    void present();
    void start(Worth worth);
    void rememberChoice(Worth worth);
    void restoreChoice();
    void confirmClearing();
    void followChoices();
    void followState();
    void followDocument(Invalidation invalid);
    void explain();

    Services m_services;
    StudyView m_view;
    StudySession m_study;

    StudyPanel* m_panel;
    QWidget* m_side = nullptr;
    QPushButton* m_run = nullptr;
    QProgressBar* m_bar = nullptr;
    QBoxLayout* m_barRows = nullptr;
    FittedLabel* m_status = nullptr;
    QWidget* m_choices = nullptr;
    QComboBox* m_project = nullptr;
    QComboBox* m_target = nullptr;
    QComboBox* m_published = nullptr;
    QComboBox* m_base = nullptr;
    /// Until then, the base follows how many acted.
    bool m_baseChosen = false;
    Banner* m_banner;
    QStackedWidget* m_pages;
    std::vector<StudyTab*> m_tabs;
    AuditTab* m_audit = nullptr;
    StudyExports* m_exports;
    QAction* m_addActions = nullptr;
    QAction* m_clear = nullptr;
};

} // namespace icr::ui
