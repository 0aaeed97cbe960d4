#include "core/advice/FarPeople.h"

#include "core/base/Text.h"

#include <fmt/ranges.h>

namespace icr {

Result<void> checkWithinTable(const Values& person, const Project& project, const Context& context)
{
    if (!project.table) {
        return {};
    }
    const Model& model = context.model;
    std::vector<std::string> far;
    for (const NodeId node : model.features()) {
        const Summary& seen = context.summaries[node];
        const double reach = (seen.max - seen.min) / 2;
        if (!hasLevels(model.kind(node)) && !model.isHidden(node) &&
            (person[node] < seen.min - reach || person[node] > seen.max + reach)) {
            far.push_back(fmt::format("{} is {}, where the others have {} to {}",
                                      quote(model.name(node)), model.format(node, person[node], 6),
                                      model.format(node, seen.min, 6),
                                      model.format(node, seen.max, 6)));
        }
    }
    if (far.empty()) {
        return {};
    }
    return fail("this person lies far outside the table, so it tells nothing of their chances: {}",
                fmt::join(far, "; "));
}

} // namespace icr
