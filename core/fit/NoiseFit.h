#pragma once

#include "core/expression/Expression.h"
#include <string>
#include <vector>

namespace icr {

/// The noise term for these residuals, which have a mean of about 0. It is `normal(0, deviation)`
/// unless they depart from that by more than chance, and then `quantiles(...)` with the fewest
/// points that follow them.
Expression fitNoise(std::vector<double> residuals, double deviation);

} // namespace icr
