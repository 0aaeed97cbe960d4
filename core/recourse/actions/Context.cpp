#include "core/recourse/actions/Context.h"

#include "core/recourse/actions/EmpiricalCdf.h"

#include <cmath>

namespace icr {

const EmpiricalCdf* Context::effortScale(NodeId node) const
{
    const bool byEffort =
        cdfs && rules[node].pricing == Pricing::Effort && model.kind(node) != ValueKind::Unordered;
    return byEffort ? &(*cdfs)[node] : nullptr;
}

double costOf(const Context& context, const Values& person, Change change)
{
    if (const EmpiricalCdf* cdf = context.effortScale(change.node)) {
        return context.rules[change.node].cost * cdf->scale() *
               cdf->effort(person[change.node], change.value);
    }
    const bool unordered = context.model.kind(change.node) == ValueKind::Unordered;
    return context.rules[change.node].cost *
           (unordered ? 1 : std::abs(change.value - person[change.node]));
}

} // namespace icr
