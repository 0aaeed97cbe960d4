#pragma once

#include "core/model/Equation.h"
#include "core/model/Lanes.h"

namespace icr {

double sigmoid(double x);

/// One arithmetic operation of the equation language. One with a single argument ignores `b`.
/// NaN is never swallowed, not even by a comparison, min or max, so that it can be reported.
double compute(Operation operation, double a, double b = 0);

/// The same for a batch. `out` may be the column of `a` or `b`.
Lanes compute(Operation operation, Lanes a, Lanes b, LaneBuffer out);

/// The sum of a * b over the lanes.
double dot(Lanes a, Lanes b, std::size_t count);

/// Whether every lane lies from `low` to `high`. NaN does not.
bool allWithin(Lanes values, double low, double high, std::size_t count);

} // namespace icr
