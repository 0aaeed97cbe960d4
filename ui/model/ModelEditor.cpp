#include "ui/model/ModelEditor.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/OutdatedFits.h"
#include "core/project/fitting/FitProject.h"

#include <tuple>

namespace icr::ui {

ModelEditor::ModelEditor(const Services& services, QObject* parent)
    : QObject(parent), m_document(services.document), m_shown(m_document.snapshot()),
      m_refit(services.jobs)
{
    connect(&m_document, &Document::replaced, this, [this] {
        m_refit.abandon();
        m_waiting.clear();
    });
    connect(&m_document, &Document::changed, this, &ModelEditor::publish);
}

Result<void> ModelEditor::apply(const QString& name, ProjectEdit edit, Merge merge)
{
    auto edited = edit(project());
    ICR_TRY(edited);
    m_waiting.push_back({name, std::move(edit), merge});
    if (m_waiting.size() == 1) {
        advance(*std::move(edited));
    } else {
        publish();
    }
    return {};
}

void ModelEditor::change(const QString& name, VariableId id,
                         std::function<void(ProjectVariable&)> change)
{
    std::ignore = apply(name, [id, change = std::move(change)](Project project) {
        if (ProjectVariable* variable = findVariable(project, id)) {
            change(*variable);
        }
        return project;
    });
}

void ModelEditor::dropLastWaiting()
{
    if (!m_waiting.empty()) {
        m_waiting.pop_back();
        if (m_waiting.empty()) {
            m_refit.abandon();
        }
        publish();
    }
}

void ModelEditor::advance(std::optional<Project> firstEdited)
{
    std::optional<Error> refusal;
    while (!m_waiting.empty() && !m_refit.isRunning()) {
        auto edited = firstEdited ? *std::exchange(firstEdited, {})
                                  : m_waiting.front().edit(m_document.project());
        if (edited) {
            if (auto outdated = outdatedFits(m_document.project(), *edited); !outdated.empty()) {
                refit(*std::move(edited), std::move(outdated));
                break;
            }
        }
        const Waiting done = std::move(m_waiting.front());
        m_waiting.pop_front();
        if (edited) {
            m_document.apply(done.name, *std::move(edited), done.merge);
        } else {
            refusal = edited.error();
        }
    }
    if (!m_waiting.empty() || m_shown != m_document.snapshot()) {
        publish();
    }
    if (refusal) {
        emit failed(*refusal);
    }
}

void ModelEditor::refit(Project edited, std::vector<VariableId> outdated)
{
    m_refit.start(
        tr("Refitting the equations"),
        [edited = std::move(edited),
         outdated = std::move(outdated)](JobControl& control) -> Result<Project> {
            auto fitted = refitVariables(edited, outdated, {.stop = control.stop()});
            return control.stopped() ? fail(Error{"the refit was cancelled", ErrorKind::Cancelled})
                                     : std::move(fitted);
        },
        [this, base = m_document.snapshot()](Result<Project> fitted) {
            if (!fitted) {
                m_waiting.pop_front();
                advance();
                emit failed({"the edit was not made: " + fitted.error().message});
                return;
            }
            // If the project was changed from elsewhere, the edit starts over.
            if (base == m_document.snapshot()) {
                const Waiting done = std::move(m_waiting.front());
                m_waiting.pop_front();
                m_document.apply(done.name, *std::move(fitted), done.merge);
            }
            advance();
        });
}

void ModelEditor::publish()
{
    m_shown = m_document.snapshot();
    for (const Waiting& waiting : m_waiting) {
        if (auto edited = waiting.edit(*m_shown)) {
            m_shown = std::make_shared<const Project>(*std::move(edited));
        }
    }
    m_unannounced = true;
    setWatched(m_watched);
}

void ModelEditor::setWatched(bool watched)
{
    m_watched = watched;
    if (watched && std::exchange(m_unannounced, false)) {
        emit changed();
    }
}

} // namespace icr::ui
