#include "ui/person/session/Trust.h"
#include "ui/jobs/Counting.h"

namespace icr::ui {
namespace {

bool fitAlike(const Project& a, const Project& b)
{
    const auto fitOf = [](const ProjectVariable& variable) {
        return std::tie(variable.definition, variable.fitted, variable.mechanism);
    };
    return a.table == b.table && a.seed == b.seed && a.outcome == b.outcome &&
           std::ranges::equal(a.variables, b.variables, {}, fitOf, fitOf);
}

} // namespace

void Trust::follow(const PersonCase& person)
{
    if (m_project && fitAlike(*m_project, *person.project)) {
        return;
    }
    forget();
    m_project = person.project;
    if (!m_project->table) {
        return;
    }
    m_job.start(
        tr("Refitting the model for intervals"),
        [this, person](JobControl& control) -> Result<Tools> {
            Tools tools{.support = std::make_shared<const Support>(*person.scenario)};
            control.post([this, tools] {
                m_tools = tools;
                emit changed();
            });
            if (canRefit(*person.project, person.model())) {
                auto refits = refitModel(*person.project, person.context(), countingInto(control));
                tools.refits =
                    refits ? std::make_shared<const ModelRefits>(*std::move(refits)) : nullptr;
            }
            return tools;
        },
        [this, wanted = canRefit(*person.project, person.model())](const Result<Tools>& tools) {
            m_tools = tools.value_or(Tools());
            if (wanted && !m_tools.refits) {
                m_project.reset(); // The next search tries again.
            }
            emit changed();
        });
}

void Trust::forget()
{
    m_job.abandon();
    m_project.reset();
    m_tools = {};
}

} // namespace icr::ui
