#pragma once

#include "core/recourse/search/Archive.h"
#include "core/search/Problem.h"

#include <stop_token>

namespace icr {

/// A random start has no seeds, and only the ranges are scouted.
enum class Start { Scouted, Random };

/// Prepares the problem for NSGA-II, with one gene for each axis. The best action often lies
/// outside the population's range, so the range doubles until an action reaches `ceiling` or
/// confidence stops rising. The seeds are single-variable actions and the best found on the way.
Problem initialProblem(Archive& archive, double ceiling, Random& random,
                       const std::stop_token& stop, Start start = Start::Scouted);

} // namespace icr
