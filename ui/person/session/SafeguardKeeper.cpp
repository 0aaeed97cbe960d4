#include "ui/person/session/SafeguardKeeper.h"

#include "core/project/document/Invalidation.h"
#include "ui/jobs/Counting.h"

namespace icr::ui {

void SafeguardKeeper::follow(std::shared_ptr<const Project> project,
                             std::shared_ptr<const Scenario> scenario)
{
    const Invalidation invalid =
        m_project ? invalidatedBy(*m_project, *project) : Invalidation::everything();
    // A rival model has the project's classifier and rules.
    const bool needsRivals = project->robust && (invalid.scenario() || invalid.criterion);
    if (!invalid.model && !needsRivals && m_safeguards->draws && m_safeguards->rivals) {
        return;
    }
    forget();
    m_project = project;
    if (!project->table && !project->robust) {
        return;
    }
    m_job.start(
        tr("Checking the model and working out intervals"),
        [this, project = std::move(project),
         scenario = std::move(scenario)](JobControl& control) -> Result<Safeguards> {
            control.post([this, quick = Safeguards{scenario->support}] { take(quick); });
            return makeSafeguards(*project, *scenario, std::nullopt, countingInto(control));
        },
        [this](const Result<Safeguards>& made) {
            take(made ? *made
                      : Safeguards{.draws = fail(made.error()), .rivals = fail(made.error())});
        });
}

void SafeguardKeeper::take(Safeguards safeguards)
{
    m_safeguards = std::make_shared<const Safeguards>(std::move(safeguards));
    emit changed();
}

void SafeguardKeeper::forget()
{
    m_job.abandon();
    m_project.reset();
    m_safeguards = std::make_shared<const Safeguards>();
}

} // namespace icr::ui
