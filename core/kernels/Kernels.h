#pragma once

#include "core/kernels/ColumnKernels.h"

#include <array>

namespace icr {

/// A column on the stack, for a batch's intermediate results.
class Scratch {
public:
    LaneBuffer first(std::size_t count) { return {m_column.data(), count}; }

private:
    alignas(64) std::array<double, batchSize> m_column;
};

double sigmoid(double x);

/// One arithmetic operation of the equation language. One with a single argument ignores `b`.
/// NaN is never swallowed, not even by a comparison, min or max, so that it can be reported.
double compute(Operation operation, double a, double b = 0);

/// The same for a batch. `out` may be the column of `a` or `b`.
inline Lanes compute(Operation operation, Lanes a, Lanes b, LaneBuffer out)
{
    if (a.varies() || b.varies()) {
        fastestKernels().compute(operation, a, b, out);
        return {out.column};
    }
    // Most of any equation is these two, which take less time than a call.
    return Lanes::of(operation == Operation::Add ? a.constant + b.constant
                     : operation == Operation::Multiply
                         ? a.constant * b.constant
                         : compute(operation, a.constant, b.constant));
}

/// sum + slope * values, for finite values. The product is kept finite, so that two huge ones
/// cannot add up to NaN.
Lanes addScaled(Lanes sum, double slope, Lanes values, LaneBuffer out);

/// sum + all the cubes at x, in one pass.
Lanes addCubes(Lanes sum, std::span<const Cube> cubes, Lanes x, LaneBuffer out);

/// In each lane, the value of the way that the fork sends it.
Lanes choose(const Fork& fork, Lanes first, Lanes second, LaneBuffer out);

/// Domain::nearest in each lane.
Lanes nearestIn(const Domain& domain, Lanes values, LaneBuffer out);

/// The sum of a * b over the lanes.
double dot(Lanes a, Lanes b, std::size_t count);

/// Whether every lane lies from `low` to `high`. NaN does not.
inline bool allWithin(Lanes values, double low, double high, std::size_t count)
{
    return values.varies() ? fastestKernels().allWithin(values, low, high, count)
                           : values.constant >= low && values.constant <= high;
}

} // namespace icr
