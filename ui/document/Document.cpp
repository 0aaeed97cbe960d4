#include "ui/document/Document.h"

namespace icr::ui {
namespace {

/// The project less all that `prepare` has no use for.
Project essenceOf(Project project)
{
    const Project defaults;
    project.name = project.description = project.credit = project.notice = {};
    project.method = defaults.method;
    project.target = defaults.target;
    project.search = defaults.search;
    project.localSearch = defaults.localSearch;
    project.cautious = defaults.cautious;
    project.presets.clear();
    for (ProjectVariable& variable : project.variables) {
        variable.label.clear();
        variable.position.reset();
    }
    return project;
}

} // namespace

Changes changesBetween(const Project& before, const Project& after)
{
    return {.scenario = essenceOf(before) != essenceOf(after),
            .search = before.search != after.search || before.localSearch != after.localSearch,
            .aim = before.method != after.method || before.target != after.target ||
                   before.cautious != after.cautious,
            .positions =
                !std::ranges::equal(before.variables, after.variables, {},
                                    &ProjectVariable::position, &ProjectVariable::position)};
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

void Document::replace(Project project, const QString& path)
{
    m_project = std::make_shared<const Project>(std::move(project));
    m_clean = m_project;
    m_path = path;
    ++m_timesReplaced;
    m_scenario.reset();
    m_problem.reset();
    m_failures.clear();
    m_undoStack.clear();
    emit replaced();
    announce({true, true, true, true});
    emit failedIndependencesChanged();
    emit fileStateChanged();
}

void Document::replaceUnsaved(Project project, const QString& path)
{
    replace(std::move(project), path);
    m_undoStack.resetClean();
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

bool Document::isModified() const
{
    if (m_undoStack.isClean() || m_undoStack.cleanIndex() < 0 || !m_path.isEmpty()) {
        return !m_undoStack.isClean();
    }
    Project aimedAsBefore = *m_project;
    aimedAsBefore.method = m_clean->method;
    aimedAsBefore.target = m_clean->target;
    aimedAsBefore.cautious = m_clean->cautious;
    return aimedAsBefore != *m_clean;
}

void Document::markSaved(const std::shared_ptr<const Project>& saved, const QString& path)
{
    m_path = path;
    if (*saved == *m_project) {
        m_undoStack.setClean();
    } else {
        m_undoStack.resetClean();
    }
    emit fileStateChanged();
}

void Document::setProject(std::shared_ptr<const Project> project)
{
    const Changes changes = changesBetween(*m_project, *project);
    m_project = std::move(project);
    announce(changes);
}

void Document::announce(Changes changes)
{
    if (changes.scenario) {
        m_scenario.reset();
        m_problem.reset();
    }
    emit changed(changes);
    if (changes.scenario) {
        prepareScenario();
    }
}

void Document::prepareScenario()
{
    m_scenario.reset();
    m_problem.reset();
    m_preparation.start(
        tr("Preparing the people and the classifier"),
        [project = m_project](JobControl& control) { return prepare(*project, control.stop()); },
        [this](Result<Scenario> scenario) {
            if (scenario) {
                m_scenario = std::make_shared<const Scenario>(*std::move(scenario));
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
