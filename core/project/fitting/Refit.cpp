#include "core/fit/PooledEffects.h"
#include "core/project/document/GapFilling.h"
#include "core/project/document/HiddenEffects.h"
#include "core/project/document/VariableFit.h"
#include "core/project/document/Variables.h"
#include "core/project/fitting/FitProject.h"

namespace icr {
namespace {

/// Shrinking the effect of a confounder would bias those that it confounds, so only what a plan may
/// choose among is pooled.
std::set<VariableId> causesToPool(const Project& project, const ProjectVariable& effect)
{
    std::set<VariableId> causes;
    for (const VariableId id : parentsOf(project, effect)) {
        if (const ProjectVariable& cause = *findVariable(project, id);
            cause.rule.change != Permission::Locked && !cause.latent &&
            cause.definition.name != project.outcome) {
            causes.insert(id);
        }
    }
    return causes.size() < fewestPooledCauses || !effect.definition.category.empty()
               ? std::set<VariableId>()
               : causes;
}

} // namespace

Result<Project> refitVariables(Project project, std::span<const VariableId> variables,
                               const FitControl& control, Pooling pooling)
{
    // The equations that share hidden causes are fitted together.
    const bool hidden =
        std::ranges::any_of(project.variables, [&](const ProjectVariable& variable) {
            return !variable.strengths.empty() && std::ranges::count(variables, variable.id) > 0;
        });
    std::vector<ProjectVariable*> chosen;
    for (ProjectVariable& variable : project.variables) {
        if (std::ranges::count(variables, variable.id) > 0 || (hidden && hasStrengths(variable))) {
            chosen.push_back(&variable);
            if (pooling == Pooling::ByLocks) {
                variable.pooled = causesToPool(project, variable);
            }
        }
    }
    const auto fills =
        chosen.empty() ? nullptr : gapFillsOf(project, control.threads, control.stop);
    std::vector<Result<FittedMechanism>> results(chosen.size());
    forEachCounted(chosen.size(), control, [&](std::size_t at) {
        results[at] =
            fitVariable(project, *chosen[at],
                        {.choice = chosen[at]->mechanism, .stop = control.stop, .fills = fills});
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    for (std::size_t at = 0; at < chosen.size(); ++at) {
        ICR_TRY(results[at]);
        chosen[at]->definition = std::move(results[at]->definition);
        chosen[at]->fitted = true;
    }
    return hidden ? withHiddenEffects(std::move(project), control.stop) : std::move(project);
}

} // namespace icr
