#pragma once

#include "core/recourse/Recourse.h"

namespace icr {

/// The confidence at which this share of the risk is gone.
double targetAfterCut(double before, double share);

/// What a budget buys, as a recommendation.
Recommendation boughtWith(Plan plan);

} // namespace icr
