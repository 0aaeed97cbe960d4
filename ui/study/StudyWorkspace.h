#pragma once

#include "ui/services/Workspace.h"
#include "ui/study/StudyChoice.h"
#include "ui/study/StudyView.h"

#include <QElapsedTimer>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace icr::ui {

class AuditTab;
class Banner;
class StudyPanel;
class StudyTab;

/// Sets a study up, runs it, and shows its results as they come.
class StudyWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit StudyWorkspace(const Services& services);

    QList<QAction*> exportActions() const override { return m_exports; }

    /// Its report is null until a study has results.
    const StudyView& view() const { return m_view; }
    bool isRunning() const { return m_study.isRunning(); }

    /// With the panel's settings, unless a study is running.
    void run();
    /// Puts the choice into the panel, and supersedes a study that is running.
    void run(const StudyChoice& choice);
    /// Keeps what is finished.
    void cancel() { m_study.cancel(); }
    /// Writes a new folder inside this one.
    void exportAll(const QString& parent);

private:
    using Report = std::shared_ptr<const StudyReport>;

    void makeExports();
    QWidget* makeBar();
    QWidget* makeTabs();
    void present(Report report);
    void followChoices();
    void followState();
    void followDocument(Changes changes);
    void openPerson(const PersonRequest& request);
    void explain();

    Services m_services;
    StudyView m_view;
    /// What the study that is shown, or running, was started with.
    std::optional<StudyChoice> m_ran;
    bool m_openProjectEdited = false;
    bool m_userChose = false;
    /// A run of the open project, whose person is about to be opened. That is no edit.
    std::shared_ptr<const Project> m_visited;
    std::optional<Error> m_failure;
    std::optional<StudyProgress> m_progress;
    QElapsedTimer m_clock;
    double m_seconds = 0;

    StudyPanel* m_panel;
    QWidget* m_side = nullptr;
    QPushButton* m_run = nullptr;
    QProgressBar* m_bar = nullptr;
    QLabel* m_status = nullptr;
    QWidget* m_choices = nullptr;
    QComboBox* m_project = nullptr;
    QComboBox* m_target = nullptr;
    QComboBox* m_published = nullptr;
    Banner* m_banner;
    QStackedWidget* m_pages;
    std::vector<StudyTab*> m_tabs;
    AuditTab* m_audit = nullptr;
    QList<QAction*> m_exports;
    JobSlot m_study;
    JobSlot m_exporting;
};

} // namespace icr::ui
