#pragma once

#include "core/recourse/Recourse.h"

namespace icr {

// Reading plans off a front, which is not empty and rises in cost and confidence.

/// The confidence at which this share of the risk is gone.
double targetAfterCut(double before, double share);

/// What a budget buys, as a recommendation.
Recommendation boughtWith(Plan plan);

/// The cheapest plan that reaches the target.
Recommendation pickFromFront(const std::vector<Plan>& front, double target);

/// The knee (Satopää et al., 2011): the place of the point whose share of the front's gain is
/// furthest ahead of its share of the front's cost. If none is ahead, it is the last.
std::size_t kneeOf(std::span<const TradeOff> front);

/// The search's own recommendation, if it had this goal. Null otherwise.
const Recommendation* ownRecommendation(const Recourse& search, Method method, double target,
                                        const std::optional<Aim>& aim);

/// The same, or else one that is picked from its front, if it has one.
std::optional<Recommendation> recommendationFrom(const Recourse& search, Method method,
                                                 double target, const std::optional<Aim>& aim);

} // namespace icr
