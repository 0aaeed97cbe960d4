#pragma once

#include "core/io/files/FileStamp.h"
#include "core/notebook/Notebook.h"
#include "core/project/document/Invalidation.h"
#include "ui/jobs/JobSlot.h"

#include <QUndoStack>

namespace icr::ui {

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

/// Where a project is saved.
struct DocumentFile {
    /// Empty if it has no file.
    QString path;
    /// Of the file as it was last read or written here.
    std::optional<FileStamp> stamp;
};

/// How much a change of the notebook would be missed.
enum class Worth {
    /// The program made it. It is saved along with other things.
    Nothing,
    /// Such as the person to look at. Like the method, it is unsaved only if the project has a
    /// file.
    Choice,
    /// Pinned plans, and a person who was typed in.
    Notes,
    Study,
};

/// All that is saved, at one moment. A job may hold it.
struct WorkSnapshot {
    /// How many changes of each worth the notebook has had.
    using Revisions = std::array<std::uint64_t, 4>;

    std::shared_ptr<const Project> project;
    Notebook notebook;
    Revisions revisions{};
};

/// The open project, its one undo stack, its notebook, and the scenario that it prepares in the
/// background.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(JobRunner& jobs);
    ~Document() override;

    /// Valid until the next edit.
    const Project& project() const { return *m_project; }
    /// Never changes, so a job may hold it.
    std::shared_ptr<const Project> snapshot() const { return m_project; }

    WorkSnapshot work() const { return {m_project, m_notebook, m_revisions}; }

    /// Opens another project, and forgets the undo history.
    void replace(Project project, Notebook notebook = {}, DocumentFile file = {});
    /// The same for a project that would be lost if it were not saved, such as an import.
    void replaceUnsaved(Project project, Notebook notebook = {}, DocumentFile file = {});
    /// The same for a run of the study. The study comes along, as saved or unsaved as it was.
    void replaceKeepingStudy(Project project);
    /// Tells work that began on an earlier project from work on this one. 0 until one is opened.
    std::uint64_t timesReplaced() const { return m_timesReplaced; }

    /// One undo step, named as in "Undo NAME". An edit that changes nothing leaves none.
    void apply(const QString& name, Project after, Merge merge = Merge::Never);
    void edit(const QString& name, const std::function<void(Project&)>& change,
              Merge merge = Merge::Never);
    /// An edit of one member of the project.
    template <class Value>
    void set(const QString& name, Value Project::*member, const std::type_identity_t<Value>& value,
             Merge merge = Merge::Never)
    {
        edit(
            name, [&](Project& project) { project.*member = value; }, merge);
    }
    void endGesture() { ++m_gesture; }
    QUndoStack& undoStack() { return m_undoStack; }

    const Notebook& notebook() const { return m_notebook; }
    /// Changes the notebook, which no undo takes back.
    void note(Worth worth, const std::function<void(Notebook&)>& change);
    /// Whether the user has started a study that is not finished.
    bool isStudyRunning() const { return m_studyRunning; }
    void setStudyRunning(bool running) { m_studyRunning = running; }

    const DocumentFile& file() const { return m_file; }
    const QString& path() const { return m_file.path; }
    /// The file's name, or else the project's.
    QString title() const;
    /// Another method or target is not work to save, unless the project has a file that holds them.
    bool isModified() const { return isModifiedBesideStudy() || hasUnsavedStudy(); }
    bool isModifiedBesideStudy() const;
    bool hasUnsavedStudy() const { return m_notebook.study && isUnsaved(Worth::Study); }
    /// The project stays modified if it was edited while the snapshot was written.
    void markSaved(const WorkSnapshot& saved, DocumentFile file);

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
    void changed(icr::Invalidation invalid);
    /// After any change of the notebook, and after `replaced`.
    void notebookChanged();
    /// The study of another project, or none, has taken this one's place. `changed` follows.
    void studyReplaced();
    /// The scenario has gone, arrived or failed.
    void scenarioChanged();
    /// The path, or whether the project is modified.
    void fileStateChanged();
    void failedIndependencesChanged();

private:
    class Edit;

    void setProject(std::shared_ptr<const Project> project);
    void open(Project project, Notebook notebook, DocumentFile file);
    void announce(Invalidation invalid);
    void announceOpened();
    bool isUnsaved(Worth worth) const;

    std::shared_ptr<const Project> m_project = std::make_shared<const Project>();
    /// The project when the undo stack was last clean.
    std::shared_ptr<const Project> m_clean = m_project;
    DocumentFile m_file;
    Notebook m_notebook;
    WorkSnapshot::Revisions m_revisions{};
    WorkSnapshot::Revisions m_savedRevisions{};
    bool m_studyRunning = false;
    QUndoStack m_undoStack;
    std::uint64_t m_gesture = 0;
    std::uint64_t m_timesReplaced = 0;
    std::shared_ptr<const Scenario> m_scenario;
    /// The last scenario that was made and its project, kept for as long as its classifier holds.
    std::shared_ptr<const Scenario> m_lastScenario;
    std::shared_ptr<const Project> m_lastPrepared;
    std::optional<Error> m_problem;
    std::vector<FailedIndependence> m_failures;
    JobSlot m_preparation;
};

/// Never empty.
QString titleOf(const Project& project, const QString& path);

} // namespace icr::ui
