#include "core/notebook/NotedPerson.h"

#include "core/base/Text.h"

#include <algorithm>

namespace icr {

std::vector<NotedValue> noteFeatures(const Project& project, const Values& values)
{
    std::vector<NotedValue> noted;
    for (std::size_t at = 0; at < std::min(project.variables.size(), values.size()); ++at) {
        const ProjectVariable& variable = project.variables[at];
        if (variable.definition.name != project.outcome) {
            noted.push_back({variable.id, variable.definition.name, values[nodeAt(at)]});
        }
    }
    return noted;
}

Result<Values> recallValues(const NotedPerson& person, const Project& project)
{
    Values values;
    for (const ProjectVariable& variable : project.variables) {
        const auto known = std::ranges::find(person.values, variable.id, &NotedValue::id);
        const bool isOutcome = variable.definition.name == project.outcome;
        if (!isOutcome && known == person.values.end()) {
            return fail("the person has no value for {}", quote(variable.definition.name));
        }
        values.append(isOutcome ? 0 : known->value);
    }
    return values;
}

} // namespace icr
