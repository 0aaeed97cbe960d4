#pragma once

namespace icr {

/// A place on a drawing of a graph. y grows downward.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

} // namespace icr
