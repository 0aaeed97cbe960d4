#pragma once

#include "core/recourse/Archive.h"
#include "core/recourse/ConfidenceBound.h"
#include "core/recourse/Proof.h"

#include <stop_token>

namespace icr {

struct ProofResult {
    Proof proof;
    /// Whether the archive also holds every action that ties with the best.
    bool settlesTies = false;
};

/// Looks for an action that reaches the target and is cheaper than the archive's best, through all
/// boxes of actions in the order of their least cost. What it finds goes into the archive. Doing
/// nothing must fall short of the target.
ProofResult proveCheapest(Archive& archive, ConfidenceBound& bound, double target,
                          std::size_t mostWork, const std::stop_token& stop);

} // namespace icr
