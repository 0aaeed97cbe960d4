#include "ui/person/session/SafeguardKeeper.h"

#include "core/project/document/Invalidation.h"
#include "ui/jobs/Counting.h"

namespace icr::ui {

void SafeguardKeeper::follow(const PersonCase& person)
{
    if (m_project && !invalidatedBy(*m_project, *person.project).model &&
        !m_safeguards.refitFailure) {
        return;
    }
    forget();
    m_project = person.project;
    if (!m_project->table) {
        return;
    }
    m_job.start(
        tr("Checking the model and working out intervals"),
        [this, person](JobControl& control) -> Result<Safeguards> {
            control.post([this, quick = quickSafeguards(*person.project, *person.scenario)] {
                take(quick);
            });
            return makeSafeguards(*person.project, *person.scenario, std::nullopt,
                                  countingInto(control));
        },
        [this](const Result<Safeguards>& made) {
            take(made ? *made : Safeguards{.refitFailure = made.error()});
        });
}

void SafeguardKeeper::take(Safeguards safeguards)
{
    m_safeguards = std::move(safeguards);
    emit changed();
}

void SafeguardKeeper::forget()
{
    m_job.abandon();
    m_project.reset();
    m_safeguards = {};
}

} // namespace icr::ui
