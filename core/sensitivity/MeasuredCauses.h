#pragma once

#include "core/sensitivity/HiddenDoubts.h"

namespace icr {

/// The strengths that the outcome's direct causes would have if they were hidden, the strongest on
/// the outcome first. The project has a table and no supposed strengths in its equations.
std::vector<MeasuredCause> measuredCauses(const Project& ordinary, NodeId step);

} // namespace icr
