#pragma once

#include "core/discover/OrderSearch.h"

namespace icr {

/// For each column, the parents that it has in every graph that implies the same independences as
/// this one and keeps to the limits. The other edges could go either way.
std::vector<ColumnSet> compelledParents(const std::vector<ColumnSet>& parents,
                                        const ArrowLimits& limits);

} // namespace icr
