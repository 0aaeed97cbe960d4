#pragma once

#include "core/project/document/Scenario.h"
#include "ui/jobs/JobSlot.h"

#include <QUndoStack>

namespace icr::ui {

/// What an edit touched. Names, notes and labels are not listed.
struct Changes {
    /// Anything that the scenario depends on: equations, rules, people, classifier or seed.
    bool scenario = false;
    /// The NSGA-II settings.
    bool search = false;
    /// The method or the target.
    bool aim = false;
    bool positions = false;
};

Changes changesBetween(const Project& before, const Project& after);

enum class Merge {
    Never,
    /// Joins the last edit if that has the same name and may merge too, until endGesture.
    WithinGesture,
};

/// Two variables that the graph holds independent, while the table says otherwise.
struct FailedIndependence {
    VariableId first{};
    VariableId second{};
    /// Plain text for a tooltip.
    QString explanation;
};

/// The open project, its one undo stack, and the scenario that it prepares in the background.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(JobRunner& jobs);
    ~Document() override;

    /// Valid until the next edit.
    const Project& project() const { return *m_project; }
    /// Never changes, so a job may hold it.
    std::shared_ptr<const Project> snapshot() const { return m_project; }

    /// Opens another project, and forgets the undo history. The path is empty if it has no file.
    void replace(Project project, const QString& path = {});
    /// The same for a project that would be lost if it were not saved, such as an import.
    void replaceUnsaved(Project project, const QString& path = {});
    /// Tells work that began on an earlier project from work on this one. 0 until one is opened.
    std::uint64_t timesReplaced() const { return m_timesReplaced; }

    /// One undo step, named as in "Undo NAME". An edit that changes nothing leaves none.
    void apply(const QString& name, Project after, Merge merge = Merge::Never);
    void edit(const QString& name, const std::function<void(Project&)>& change,
              Merge merge = Merge::Never);
    void endGesture() { ++m_gesture; }
    QUndoStack& undoStack() { return m_undoStack; }

    const QString& path() const { return m_path; }
    /// Another method or target is not work to save, unless the project has a file that holds them.
    bool isModified() const;
    /// The project stays modified if it was edited while the snapshot was written.
    void markSaved(const std::shared_ptr<const Project>& saved, const QString& path);

    /// Always that of the current project: null while it is prepared, and if there is a problem.
    std::shared_ptr<const Scenario> scenario() const { return m_scenario; }
    bool isPreparing() const { return m_preparation.isRunning(); }
    /// Why the project cannot be run.
    const std::optional<Error>& problem() const { return m_problem; }
    /// Happens by itself after an edit. Needed only after the user has cancelled it.
    void prepareScenario();

    /// Found by the Data workspace, and forgotten when the project is replaced.
    const std::vector<FailedIndependence>& failedIndependences() const { return m_failures; }
    void setFailedIndependences(std::vector<FailedIndependence> failures);

signals:
    /// Another project was opened. `changed` follows.
    void replaced();
    /// After any edit, undo or redo.
    void changed(icr::ui::Changes changes);
    /// The scenario has gone, arrived or failed.
    void scenarioChanged();
    /// The path, or whether the project is modified.
    void fileStateChanged();
    void failedIndependencesChanged();

private:
    class Edit;

    void setProject(std::shared_ptr<const Project> project);
    void announce(Changes changes);

    std::shared_ptr<const Project> m_project = std::make_shared<const Project>();
    /// The project when the undo stack was last clean.
    std::shared_ptr<const Project> m_clean = m_project;
    QString m_path;
    QUndoStack m_undoStack;
    std::uint64_t m_gesture = 0;
    std::uint64_t m_timesReplaced = 0;
    std::shared_ptr<const Scenario> m_scenario;
    std::optional<Error> m_problem;
    std::vector<FailedIndependence> m_failures;
    JobSlot m_preparation;
};

} // namespace icr::ui
