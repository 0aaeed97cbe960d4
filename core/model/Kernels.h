#pragma once

#include "core/model/ColumnKernels.h"

namespace icr {

double sigmoid(double x);

/// One arithmetic operation of the equation language. One with a single argument ignores `b`.
/// NaN is never swallowed, not even by a comparison, min or max, so that it can be reported.
double compute(Operation operation, double a, double b = 0);

/// The same for a batch. `out` may be the column of `a` or `b`.
Lanes compute(Operation operation, Lanes a, Lanes b, LaneBuffer out);

/// sum + slope * values, for finite values. The product is kept finite, so that two huge ones
/// cannot add up to NaN.
Lanes addScaled(Lanes sum, double slope, Lanes values, LaneBuffer out);

/// In each lane, the value of the way that the fork sends it.
Lanes choose(const Fork& fork, Lanes first, Lanes second, LaneBuffer out);

/// Domain::nearest in each lane.
Lanes nearestIn(const Domain& domain, Lanes values, LaneBuffer out);

/// The sum of a * b over the lanes.
double dot(Lanes a, Lanes b, std::size_t count);

/// Whether every lane lies from `low` to `high`. NaN does not.
bool allWithin(Lanes values, double low, double high, std::size_t count);

} // namespace icr
