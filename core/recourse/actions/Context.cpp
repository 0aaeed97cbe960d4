#include "core/recourse/actions/Context.h"

#include "core/recourse/actions/EmpiricalCdf.h"
#include "core/recourse/confidence/Support.h"

#include <algorithm>
#include <cmath>

namespace icr {

const EmpiricalCdf* Context::effortScale(NodeId node) const
{
    const bool byEffort =
        cdfs && rules[node].pricing == Pricing::Effort && model.kind(node) != ValueKind::Unordered;
    return byEffort ? &(*cdfs)[node] : nullptr;
}

ActionRule Context::ruleFor(const Values& person, NodeId node) const
{
    ActionRule rule = rules[node];
    const bool mayRaiseMin = rule.hasSoftMin() && *rule.min > summaries[node].min;
    const bool mayLowerMax = rule.hasSoftMax() && *rule.max < summaries[node].max;
    if (!support || !cdfs || rule.change == Permission::Locked || !(mayRaiseMin || mayLowerMax)) {
        return rule;
    }
    const double median = (*cdfs)[node].median();
    for (const NodeId cause : model.graph().parents(node)) {
        const auto usual = rules[cause].change == Permission::Locked && cause != model.outcome()
                               ? support->peers().usualRange(node, cause, person)
                               : std::nullopt;
        if (usual && mayRaiseMin) {
            rule.min = rule.usualMin = std::max(*rule.min, std::min(usual->low, median));
        }
        if (usual && mayLowerMax) {
            rule.max = rule.usualMax = std::min(*rule.max, std::max(usual->high, median));
        }
    }
    return rule;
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
