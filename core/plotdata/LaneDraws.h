#pragma once

#include "core/base/Random.h"
#include "core/model/Mechanism.h"

namespace icr {

/// One uniform draw from each of so many equal stretches, in a random order, as the mechanism
/// prepares them.
std::vector<double> stratifiedDraws(const Mechanism& mechanism, std::size_t count, Random random);

/// Adds the logarithm of the value's likelihood in each lane.
void addLikelihood(const Mechanism& mechanism, Parameters parameters, double value,
                   std::span<double> sums);

} // namespace icr
