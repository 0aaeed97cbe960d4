#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace icr {

/// The values that a numeric variable can take at all. Its equation's result is moved into it.
struct Domain {
    static constexpr double unbounded = std::numeric_limits<double>::infinity();

    bool whole = false;
    double min = -unbounded;
    double max = unbounded;

    bool operator==(const Domain&) const = default;

    double nearest(double value) const
    {
        return std::clamp(whole ? std::floor(value + 0.5) : value, min, max);
    }
};

} // namespace icr
