#include "core/advice/FrontHypervolume.h"

#include <algorithm>

namespace icr {

double referenceCost(const Context& context, const Values& person)
{
    double total = 0;
    for (const NodeId node : context.model.features()) {
        if (context.rules[node].change == Permission::Locked) {
            continue;
        }
        const auto levels = static_cast<double>(context.model.levels(node).size());
        const double reach = levels > 0 ? levels : 2 * context.summaries[node].scale();
        double dearest = 0;
        for (const double value : {person[node] - reach, person[node] + reach}) {
            dearest =
                std::max(dearest, costOf(context, person,
                                         Change{node, context.model.domain(node).nearest(value)}));
        }
        total += dearest;
    }
    return total > 0 ? total : 1;
}

double frontHypervolume(const std::vector<TradeOff>& front, double reference)
{
    double area = 0;
    double reached = 0;
    for (const auto& [cost, confidence] : front) {
        if (cost < reference && confidence > reached) {
            area += (confidence - reached) * (reference - cost);
            reached = confidence;
        }
    }
    return area / reference;
}

} // namespace icr
