#pragma once

#include "core/sensitivity/OtherGraphs.h"

#include <array>

namespace icr {

/// A plan's improvement if only a share of a step is taken, for the shares 0, 0.1, ..., 1. Between
/// two values that a variable can have, the share is the chance of taking the farther.
struct PartlyFollowed {
    static constexpr std::size_t tenths = 10;
    /// The other steps are taken in full. With none, the share is that of every step.
    std::optional<NodeId> step;
    std::array<double, tenths + 1> improvements{};
};

/// All steps together first, and then each alone if there are several.
[[nodiscard]] Result<std::vector<PartlyFollowed>> followPartly(const Context& context,
                                                               const DoubtedPlan& plan);

} // namespace icr
