#pragma once

#include "core/recourse/actions/Plan.h"
#include "core/recourse/proof/BoxBound.h"
#include "core/recourse/search/Archive.h"
#include <stop_token>

namespace icr {

/// What a bound holds for.
enum class BoundBasis : std::uint8_t {
    /// Every action. The search ends at the first whose confidence is sampled.
    Exact,
    /// The search's fixed draws. What the result claims then holds on those draws only.
    Draws,
};

struct BoxResult {
    Proof proof;
    /// Whether the archive also holds every action that ties with the best.
    bool settlesTies = false;
    /// Whether it ended at an action whose confidence is sampled.
    bool metSampled = false;
};

struct BoxTask {
    double target = 0;
    BoundBasis basis = BoundBasis::Exact;
    std::size_t mostWork = 0;
    /// No dearer action is looked at.
    double mostCost = Domain::unbounded;
};

using BoxBounds = std::vector<std::pair<ConfidenceSource::Chance, std::unique_ptr<BoxBound>>>;

/// Best-first branch and bound (Land and Doig, 1960) over boxes of actions, in the order of their
/// least cost. A box is dropped once one of the bounds, which come from interval arithmetic (Moore,
/// 1966), misses the target. It looks for an action that is cheaper than the archive's best, and
/// what it finds goes into the archive. Doing nothing must fall short of the target.
BoxResult searchBoxes(Archive& archive, BoxBounds& bounds, const BoxTask& task,
                      const std::stop_token& stop);

} // namespace icr
