#pragma once

#include "core/recourse/Archive.h"
#include "core/recourse/BoxBound.h"
#include "core/recourse/Proof.h"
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
};

/// Looks for an action that reaches the target and is cheaper than the archive's best, through all
/// boxes of actions in the order of their least cost. What it finds goes into the archive. Doing
/// nothing must fall short of the target.
BoxResult searchBoxes(Archive& archive, BoxBound& bound, const BoxTask& task,
                      const std::stop_token& stop);

} // namespace icr
