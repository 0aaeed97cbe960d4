#pragma once

#include "core/project/document/Project.h"

#include <functional>

namespace icr::test {

/// A small model on which changes help only together, with one person, and the same as plain
/// formulas that share no code with the engine.
struct HardCase {
    Project project;
    Values person;
    /// By trying every action: the least cost at which individualized ICR reaches the target, or
    /// infinity.
    std::function<double(double target)> leastCost;
    /// The same for the subpopulation, whose noise is integrated over.
    std::function<double(double target)> leastCostForGroup;
};

HardCase hardCase(std::uint32_t seed);

/// Binary causes of the outcome, which a person has none of. Their costs are nearly in proportion
/// to their effects, which is what makes a knapsack hard. It has no `leastCostForGroup`.
HardCase knapsackCase(std::size_t causes, std::uint32_t seed);

} // namespace icr::test
