#pragma once

#include "core/base/Result.h"

#include <vector>

namespace icr {

/// A node whose state is the strongest of those that each parent and a leak would cause alone
/// (Díez, 1993). Its first state is the strongest, as in GeNIe. With two states it is a noisy-OR.
struct NoisyMax {
    std::size_t stateCount = 0;
    std::vector<std::size_t> parentStateCounts;
    /// For each parent in turn, the numbers of its states from the strongest to the weakest.
    std::vector<double> strengths;
    /// For each of those in that order, and then for the leak, the chances of the node's states.
    std::vector<double> parameters;
};

/// The full table, in the order of `NodeTable::chances`.
[[nodiscard]] Result<std::vector<double>> expandNoisyMax(const NoisyMax& node);

} // namespace icr
