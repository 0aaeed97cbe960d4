#pragma once

#include "core/expression/Expression.h"
#include "core/kernels/Domain.h"

namespace icr {

/// Holds every value that something may take. The ends may be infinite, but are never NaN.
struct ValueRange {
    double low = -Domain::unbounded;
    double high = Domain::unbounded;

    /// Anything at all for NaN.
    static ValueRange of(double value)
    {
        return std::isnan(value) ? ValueRange() : ValueRange{value, value};
    }

    bool isPoint() const { return low == high; }
    bool contains(double value) const { return value >= low && value <= high; }
    ValueRange joined(ValueRange other) const
    {
        return {std::min(low, other.low), std::max(high, other.high)};
    }
    /// With room for a rounding error of this share of its larger end.
    ValueRange padded(double share) const;
};

/// Holds `compute(operation, x, y)`, as it is rounded, for every x in `a` and y in `b` for which
/// that is not NaN.
ValueRange enclose(Operation operation, ValueRange a, ValueRange b = {0, 0});

/// The same for x * x, where both factors are the same.
ValueRange encloseSquare(ValueRange a);

} // namespace icr
