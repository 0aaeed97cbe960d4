#include "core/recourse/Fronts.h"

#include "core/recourse/actions/ActionSpace.h"

namespace icr {

double targetAfterCut(double before, double share)
{
    return std::min(1 - (1 - before) * (1 - share), 1 - 1e-9);
}

Recommendation boughtWith(Plan plan)
{
    const Status status = !plan.action.empty()           ? Status::Found
                          : plan.assured() >= allButSure ? Status::Already
                                                         : Status::Unreachable;
    return {plan.assured(), status, std::move(plan)};
}

Recommendation pickFromFront(const std::vector<Plan>& front, double target)
{
    const auto plan = std::ranges::find_if(
        front, [&](const Plan& candidate) { return candidate.assured() >= target - 1e-12; });
    if (plan == front.end()) {
        return {target, Status::Unreachable, front.back()};
    }
    return {target, plan->action.empty() ? Status::Already : Status::Found, *plan};
}

std::size_t kneeOf(std::span<const TradeOff> front)
{
    const double start = front.front().confidence;
    const TradeOff& last = front.back();
    const auto lead = [&](const TradeOff& point) {
        return (point.confidence - start) * last.cost - (last.confidence - start) * point.cost;
    };
    const auto best = std::ranges::max_element(front, {}, lead);
    return lead(*best) > 0 ? static_cast<std::size_t>(best - front.begin()) : front.size() - 1;
}

const Recommendation* ownRecommendation(const Recourse& search, Method method, double target,
                                        const std::optional<Aim>& aim)
{
    const bool aimsAtThreshold = method == Method::Ce && !isBudget(aim) && !isBudget(search.aim);
    if (aimsAtThreshold || (aim && aim == search.aim)) {
        return &search.recommendations.front();
    }
    const auto own = std::ranges::find(search.recommendations, target, &Recommendation::target);
    return aim || search.aim || own == search.recommendations.end() ? nullptr : &*own;
}

std::optional<Recommendation> recommendationFrom(const Recourse& search, Method method,
                                                 double target, const std::optional<Aim>& aim)
{
    if (const Recommendation* own = ownRecommendation(search, method, target, aim)) {
        return *own;
    }
    const std::vector<Plan>& front = search.front;
    if (front.empty()) {
        return std::nullopt;
    }
    if (isBudget(aim)) {
        const auto tooDear = std::find_if(front.begin() + 1, front.end(), [&](const Plan& plan) {
            return isCheaper(aim->value, plan.cost);
        });
        return boughtWith(*std::prev(tooDear));
    }
    const Estimate& before =
        aimsAtImprovement(method) ? front.front().improvement : front.front().acceptance;
    return pickFromFront(front, method == Method::Ce ? search.threshold
                                : aim                ? targetAfterCut(before.value, aim->value)
                                                     : target);
}

} // namespace icr
