#include "core/advice/FarPeople.h"

#include "core/base/DiagnosticWords.h"

namespace icr {

Result<void> checkWithinTable(const Values& person, const Context& context)
{
    const Model& model = context.model;
    Diagnostic far = warning(DiagnosticCode::FarOutside);
    for (const NodeId node : model.features()) {
        const Summary& seen = context.summaries[node];
        const double reach = (seen.max - seen.min) / 2;
        if (!hasLevels(model.kind(node)) && !model.isHidden(node) &&
            (person[node] < seen.min - reach || person[node] > seen.max + reach)) {
            far.variables.push_back(model.name(node));
            for (const double value : {person[node], seen.min, seen.max}) {
                far.texts.push_back(model.format(node, value, 6));
            }
        }
    }
    return far.variables.empty() ? Result<void>() : refuse(std::move(far));
}

} // namespace icr
