#include "core/recourse/Aims.h"
#include "core/recourse/ActionSpace.h"

namespace icr {

double targetAfterCut(double before, double share)
{
    return std::min(1 - (1 - before) * (1 - share), 1 - 1e-9);
}

Recommendation boughtWith(Plan plan)
{
    const Status status = !plan.action.empty()                  ? Status::Found
                          : plan.confidence.value >= allButSure ? Status::Already
                                                                : Status::Unreachable;
    return {plan.confidence.value, status, std::move(plan)};
}

Recommendation pickFromFront(const std::vector<Plan>& front, double target)
{
    const auto plan = std::ranges::find_if(
        front, [&](const Plan& candidate) { return candidate.confidence.value >= target - 1e-12; });
    if (plan == front.end()) {
        return {target, Status::Unreachable, front.back()};
    }
    return {target, plan->action.empty() ? Status::Already : Status::Found, *plan};
}

const Plan& bestValueOn(const std::vector<Plan>& front)
{
    const double start = front.front().confidence.value;
    const Plan& last = front.back();
    const auto lead = [&](const Plan& plan) {
        return (plan.confidence.value - start) * last.cost -
               (last.confidence.value - start) * plan.cost;
    };
    const Plan& best = *std::ranges::max_element(front, {}, lead);
    return lead(best) > 0 ? best : last;
}

std::optional<Recommendation> recommendationFrom(const Recourse& search, double target)
{
    const auto own = std::ranges::find(search.recommendations, target, &Recommendation::target);
    if (own != search.recommendations.end()) {
        return *own;
    }
    return search.front.empty() ? std::nullopt : std::optional(pickFromFront(search.front, target));
}

std::optional<Recommendation> recommendationFrom(const Recourse& search, Method method,
                                                 double target, const std::optional<Aim>& aim)
{
    const bool budget = aim && aim->kind == Aim::Kind::Budget;
    if (!aim || (method == Method::Ce && !budget)) {
        return recommendationFrom(search, method == Method::Ce ? search.threshold : target);
    }
    if (search.aim == aim) {
        return search.recommendations.front();
    }
    if (search.front.empty()) {
        return std::nullopt;
    }
    if (!budget) {
        return pickFromFront(search.front,
                             targetAfterCut(search.front.front().confidence.value, aim->value));
    }
    const auto tooDear =
        std::find_if(search.front.begin() + 1, search.front.end(),
                     [&](const Plan& plan) { return isCheaper(aim->value, plan.cost); });
    return boughtWith(*std::prev(tooDear));
}

} // namespace icr
