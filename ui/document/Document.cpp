#include "ui/document/Document.h"

#include <QFileInfo>

namespace icr::ui {

QString titleOf(const Project& project, const QString& path)
{
    const QString name =
        path.isEmpty() ? QString::fromStdString(shownNameOf(project)) : QFileInfo(path).fileName();
    return name.trimmed().isEmpty() ? Document::tr("Untitled") : name;
}

/// Holds the whole project before and after, which is cheap because copies share the table.
class Document::Edit : public QUndoCommand {
public:
    Edit(Document& document, const QString& name, Project after, Merge merge)
        : QUndoCommand(name), m_document(document), m_before(document.m_project),
          m_after(std::make_shared<const Project>(std::move(after))), m_merge(merge),
          m_gesture(document.m_gesture)
    {
    }

    void undo() override { m_document.setProject(m_before); }
    void redo() override { m_document.setProject(m_after); }
    int id() const override { return m_merge == Merge::Never ? -1 : 1; }

    bool mergeWith(const QUndoCommand* command) override
    {
        const auto& next = static_cast<const Edit&>(*command);
        if (next.text() != text() || next.m_gesture != m_gesture) {
            return false;
        }
        m_after = next.m_after;
        setObsolete(*m_after == *m_before);
        return true;
    }

private:
    Document& m_document;
    std::shared_ptr<const Project> m_before;
    std::shared_ptr<const Project> m_after;
    Merge m_merge;
    std::uint64_t m_gesture;
};

Document::Document(JobRunner& jobs) : m_preparation(jobs)
{
    const auto followUndoStack = [this] {
        if (m_undoStack.isClean()) {
            m_clean = m_project;
        }
        emit fileStateChanged();
    };
    connect(&m_undoStack, &QUndoStack::cleanChanged, this, followUndoStack);
    connect(&m_undoStack, &QUndoStack::indexChanged, this, followUndoStack);
}

Document::~Document()
{
    // The stack reports that it is clean as it is destroyed.
    m_undoStack.disconnect();
}

void Document::open(Project project, Notebook notebook, DocumentFile file)
{
    m_project = std::make_shared<const Project>(std::move(project));
    m_clean = m_project;
    m_notebook = std::move(notebook);
    m_savedRevisions = m_revisions;
    m_file = std::move(file);
    ++m_timesReplaced;
    m_scenario.reset();
    m_problem.reset();
    m_failures.clear();
    m_undoStack.clear();
}

void Document::announceOpened()
{
    emit replaced();
    emit notebookChanged();
    announce(Invalidation::everything());
    emit failedIndependencesChanged();
    emit fileStateChanged();
}

void Document::replace(Project project, Notebook notebook, DocumentFile file)
{
    open(std::move(project), std::move(notebook), std::move(file));
    emit studyReplaced();
    announceOpened();
}

void Document::replaceUnsaved(Project project, Notebook notebook, DocumentFile file)
{
    replace(std::move(project), std::move(notebook), std::move(file));
    ++m_revisions[static_cast<std::size_t>(Worth::Study)];
    m_undoStack.resetClean();
}

void Document::replaceKeepingStudy(Project project)
{
    const bool unsaved = hasUnsavedStudy();
    open(std::move(project), {.studyChoice = m_notebook.studyChoice, .study = m_notebook.study},
         {});
    m_revisions[static_cast<std::size_t>(Worth::Study)] += unsaved ? 1 : 0;
    announceOpened();
}

void Document::apply(const QString& name, Project after, Merge merge)
{
    if (after != *m_project) {
        m_undoStack.push(new Edit(*this, name, std::move(after), merge));
    }
}

void Document::edit(const QString& name, const std::function<void(Project&)>& change, Merge merge)
{
    Project after = *m_project;
    change(after);
    apply(name, std::move(after), merge);
}

void Document::note(Worth worth, const std::function<void(Notebook&)>& change)
{
    change(m_notebook);
    ++m_revisions[static_cast<std::size_t>(worth)];
    emit notebookChanged();
    emit fileStateChanged();
}

QString Document::title() const
{
    return titleOf(*m_project, path());
}

bool Document::isUnsaved(Worth worth) const
{
    const auto at = static_cast<std::size_t>(worth);
    return m_revisions[at] != m_savedRevisions[at];
}

bool Document::isModifiedBesideStudy() const
{
    const bool hasFile = !path().isEmpty();
    if (isUnsaved(Worth::Notes) || (hasFile && isUnsaved(Worth::Choice))) {
        return true;
    }
    if (m_undoStack.isClean() || m_undoStack.cleanIndex() < 0 || hasFile) {
        return !m_undoStack.isClean();
    }
    const Invalidation edited = invalidatedBy(*m_clean, *m_project);
    return edited.content() || edited.search;
}

void Document::markSaved(const WorkSnapshot& saved, DocumentFile file)
{
    m_file = std::move(file);
    m_savedRevisions = saved.revisions;
    if (*saved.project == *m_project) {
        m_undoStack.setClean();
    } else {
        m_undoStack.resetClean();
    }
    emit fileStateChanged();
}

void Document::setProject(std::shared_ptr<const Project> project)
{
    const Invalidation invalid = invalidatedBy(*m_project, *project);
    m_project = std::move(project);
    announce(invalid);
}

void Document::announce(Invalidation invalid)
{
    if (invalid.classifier) {
        m_lastScenario.reset();
        m_lastPrepared.reset();
    }
    if (invalid.scenario()) {
        m_scenario.reset();
        m_problem.reset();
    }
    emit changed(invalid);
    if (invalid.scenario()) {
        prepareScenario();
    }
}

void Document::prepareScenario()
{
    m_scenario.reset();
    m_problem.reset();
    m_preparation.start(
        tr("Preparing the people and the classifier"),
        [project = m_project, earlier = m_lastPrepared,
         last = m_lastScenario](JobControl& control) {
            return last ? prepareAgain(*project, *earlier, *last, control.stop())
                        : prepare(*project, control.stop(), Threads::All);
        },
        [this, project = m_project](Result<Scenario> scenario) {
            if (scenario) {
                m_scenario = m_lastScenario =
                    std::make_shared<const Scenario>(*std::move(scenario));
                m_lastPrepared = project;
            } else {
                m_problem = scenario.error();
            }
            emit scenarioChanged();
        });
    emit scenarioChanged();
}

void Document::setFailedIndependences(std::vector<FailedIndependence> failures)
{
    m_failures = std::move(failures);
    emit failedIndependencesChanged();
}

} // namespace icr::ui
