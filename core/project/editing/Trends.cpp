#include "core/project/editing/Trends.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/project/document/Variables.h"

#include <algorithm>

namespace icr {

namespace {

Result<void> checkOrderedArrow(const Project& project, VariableId causeId,
                               const ProjectVariable& effect)
{
    const ProjectVariable* cause = findVariable(project, causeId);
    if (cause == nullptr || std::ranges::count(parentsOf(project, effect), causeId) == 0) {
        return fail("there is no arrow {}to {}",
                    cause == nullptr ? "" : "from " + quote(cause->definition.name) + " ",
                    quote(effect.definition.name));
    }
    for (const ProjectVariable* end : {cause, &effect}) {
        if (shapeOf(end->definition).kind == ValueKind::Unordered) {
            return refuse(DiagnosticCode::LevelsWithoutOrder, {end->definition.name});
        }
    }
    return {};
}

} // namespace

Result<void> checkTrend(const Project& project, VariableId cause, VariableId effect)
{
    const ProjectVariable* variable = findVariable(project, effect);
    if (variable == nullptr) {
        return fail("the variable no longer exists");
    }
    ICR_TRY(checkOrderedArrow(project, cause, *variable));
    if (!variable->fitted) {
        return refuse(DiagnosticCode::EquationIsTyped, {variable->definition.name});
    }
    return {};
}

Result<Project> requireTrend(Project project, VariableId cause, VariableId effect, Trend trend)
{
    ICR_TRY(checkTrend(project, cause, effect));
    std::map<VariableId, Trend>& trends = findVariable(project, effect)->trends;
    if (trend == Trend::Free) {
        trends.erase(cause);
    } else {
        trends[cause] = trend;
    }
    return project;
}

Project withoutStaleTrends(Project project)
{
    for (ProjectVariable& variable : project.variables) {
        std::erase_if(variable.trends, [&](const auto& entry) {
            return !checkOrderedArrow(project, entry.first, variable);
        });
        std::erase_if(variable.strengths, [&](const auto& entry) {
            return !variable.fitted ||
                   std::ranges::count(parentsOf(project, variable), entry.first) == 0 ||
                   !findVariable(project, entry.first)->latent;
        });
        std::erase_if(variable.pooled, [&](VariableId cause) {
            return !variable.fitted || std::ranges::count(parentsOf(project, variable), cause) == 0;
        });
        std::erase_if(variable.origins, [&](const auto& entry) {
            return std::ranges::count(parentsOf(project, variable), entry.first) == 0;
        });
        std::erase_if(variable.arrowRules, [&](const auto& entry) {
            return findVariable(project, entry.first) == nullptr;
        });
    }
    return project;
}

} // namespace icr
