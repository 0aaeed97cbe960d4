#include "ui/rules/FirstRules.h"

#include "core/advice/Survey.h"
#include "core/project/document/Variables.h"

namespace icr::ui {

FirstRules::FirstRules(const Services& services, QObject* parent)
    : QObject(parent), m_services(services), m_job(services.jobs)
{
    connect(&services.document, &Document::replaced, this, [this] {
        const auto project = m_services.document.snapshot();
        m_graphless = project->table && !outcomeHasCauses(*project) ? project : nullptr;
        m_job.abandon();
    });
}

void FirstRules::offer()
{
    Document& document = m_services.document;
    if (!m_graphless || !outcomeHasCauses(document.project())) {
        return;
    }
    m_job.start(
        QObject::tr("Choosing an aim"),
        [project = document.snapshot()](JobControl& control) -> Result<Project> {
            Project aimed = withReachableAim(*project, control.stop());
            return control.stopped() ? failAsCancelled() : Result<Project>(std::move(aimed));
        },
        [&document, first = std::exchange(m_graphless, nullptr)](const Result<Project>& aimed) {
            // An aim that the user has chosen meanwhile stays.
            if (aimed && document.project().aim == first->aim &&
                document.project().target == first->target) {
                document.set(QObject::tr("change the aim"), &Project::aim, aimed->aim);
            }
        });
    emit m_services.navigator.rulesRequested();
}

} // namespace icr::ui
