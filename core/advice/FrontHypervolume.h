#pragma once

#include "core/recourse/Recourse.h"

namespace icr {

/// The cost of moving every feature that may change by two standard deviations, or to its farthest
/// level. No method, target or search setting bears on it.
double referenceCost(const Context& context, const Values& person);

/// The share of the area from cost 0 to `reference`, and from confidence 0 to 1, that lies under a
/// front. The front is in the order of its cost.
double frontHypervolume(const std::vector<TradeOff>& front, double reference);

} // namespace icr
