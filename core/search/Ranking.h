#pragma once

#include "core/search/Problem.h"

namespace icr {

/// Positions of points, by rising first objective and so by falling second.
using Front = std::vector<std::size_t>;

/// Non-dominated sorting in O(N log N), best front first. A repeated point falls to the next
/// front, so that copies never crowd out distinct solutions.
std::vector<Front> sortIntoFronts(std::span<const Objectives> points);

/// For each member of the front, the normalised size of the gap it fills. Infinite at both ends.
std::vector<double> crowdingDistances(std::span<const Objectives> points, const Front& front);

/// The area that the front dominates, up to the reference point.
double hypervolume(std::span<const Objectives> points, const Front& front, Objectives reference);

} // namespace icr
