#pragma once

#include "core/base/Diagnostic.h"
#include "core/recourse/confidence/Forecast.h"

namespace icr {

/// Which of the person's missing values would most change what the action gives if it were
/// measured. Each is tried at the 10th and the 90th percentile of what it may be or, without an
/// order, at each likely level. None for a person who lacks nothing that could matter.
std::optional<Diagnostic> worthMeasuring(const Forecast& forecast, const Action& action);

} // namespace icr
