#include "core/project/editing/OutdatedFits.h"

#include "core/project/document/Variables.h"

namespace icr {
namespace {

/// All that a fit depends on. None if the variable is not fitted, or cannot be.
std::optional<std::map<VariableId, ValueKind>> fitInputs(const Project& project,
                                                         const ProjectVariable* variable)
{
    if (variable == nullptr || !variable->fitted) {
        return std::nullopt;
    }
    std::vector<VariableId> ids = parentsOf(project, *variable);
    if (ids.size() != parentNamesOf(variable->definition).size()) {
        return std::nullopt;
    }
    std::erase_if(ids, [&](VariableId id) { return variable->strengths.contains(id); });
    ids.push_back(variable->id);
    std::map<VariableId, ValueKind> inputs;
    for (const VariableId id : ids) {
        const Column* column = columnOf(project, *findVariable(project, id));
        if (column == nullptr) {
            return std::nullopt;
        }
        inputs[id] = column->kind;
    }
    return inputs;
}

std::vector<VariableId> effectsOfHidden(const Project& project)
{
    std::vector<VariableId> ids;
    for (const ProjectVariable& variable : project.variables) {
        ids.insert(ids.end(), variable.fitted ? variable.strengths.size() : 0, variable.id);
    }
    return ids;
}

} // namespace

bool canBeRefitted(const Project& project, const ProjectVariable& variable)
{
    return fitInputs(project, &variable).has_value();
}

std::vector<VariableId> outdatedFits(const Project& before, const Project& after)
{
    std::vector<VariableId> outdated;
    for (const ProjectVariable& variable : after.variables) {
        const auto inputs = fitInputs(after, &variable);
        const ProjectVariable* old = findVariable(before, variable.id);
        if (inputs &&
            (inputs != fitInputs(before, old) || old->mechanism != variable.mechanism ||
             old->trends != variable.trends || old->strengths != variable.strengths ||
             (!variable.strengths.empty() && effectsOfHidden(before) != effectsOfHidden(after)))) {
            outdated.push_back(variable.id);
        }
    }
    return outdated;
}

} // namespace icr
