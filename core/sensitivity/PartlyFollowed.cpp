#include "core/sensitivity/PartlyFollowed.h"

#include "core/model/LinkedValues.h"

namespace icr {

namespace {

/// More are not enumerated: their steps go to the nearer value.
constexpr std::size_t mostPartialActions = 64;

struct LikelyAction {
    Action action;
    double chance = 1;
};

std::vector<LikelyAction> partsOf(const Model& model, const DoubtedPlan& plan,
                                  std::optional<NodeId> only, double share)
{
    std::vector<LikelyAction> parts{{}};
    for (const auto& [node, value] : stepsOf(model, plan.action)) {
        const double now = plan.person[node];
        const double own = only.value_or(node) == node ? share : 1;
        const double between = std::lerp(now, value, own);
        std::array ends{between, between};
        double farther = 0;
        if (model.kind(node) == ValueKind::Unordered) {
            ends = {now, value};
            farther = own;
        } else if (model.domain(node).whole) {
            ends = {std::floor(between), std::floor(between) + 1};
            farther = between - ends[0];
        }
        farther = parts.size() < mostPartialActions ? farther : std::round(farther);
        for (const LikelyAction& part : std::exchange(parts, {})) {
            for (const auto& [end, chance] :
                 {std::pair{ends[0], 1 - farther}, {ends[1], farther}}) {
                if (chance > 1e-9) {
                    parts.push_back({part.action, part.chance * chance});
                    parts.back().action.insert(parts.back().action.end(), end == now ? 0 : 1,
                                               {node, end});
                }
            }
        }
    }
    return parts;
}

} // namespace

Result<std::vector<PartlyFollowed>> followPartly(const Context& context, const DoubtedPlan& plan)
{
    auto forecast = Forecast::of(context, plan.person);
    ICR_TRY(forecast);
    std::vector<PartlyFollowed> curves{{}};
    if (const Action steps = stepsOf(context.model, plan.action); steps.size() > 1) {
        std::ranges::transform(steps, std::back_inserter(curves),
                               [](const Change& step) { return PartlyFollowed{step.node}; });
    }
    for (PartlyFollowed& curve : curves) {
        for (std::size_t at = 0; at <= PartlyFollowed::tenths; ++at) {
            for (auto& [action, chance] :
                 partsOf(context.model, plan, curve.step,
                         static_cast<double>(at) / PartlyFollowed::tenths)) {
                completeSwaps(context.model, plan.person, action);
                const auto improvement = forecast->improvement(action, plan.scope);
                ICR_TRY(improvement);
                curve.improvements[at] += chance * improvement->value;
            }
        }
    }
    return curves;
}

} // namespace icr
