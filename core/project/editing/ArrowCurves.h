#pragma once

#include "core/project/editing/Sketch.h"

#include <stop_token>

namespace icr {

/// What a variable comes to as one of its causes is moved, on average over its other causes.
struct ArrowCurve {
    /// At each of the cause's levels, or across its usual values. The effect is a number at its
    /// median noise, the mean of ordered levels, or else the chance of its last level.
    std::vector<Point> points;
    /// Free if it goes both ways, or if either variable has no order.
    Trend direction = Trend::Free;
    /// How far the effect moves, as a share of its own range.
    double strength = 0;
};

using ArrowCurves = std::map<SketchEdge, ArrowCurve>;

/// Of every arrow along which the equation is defined. All equations must be valid, but the project
/// needs no outcome.
[[nodiscard]] Result<ArrowCurves> traceArrows(const Project& project,
                                              const std::stop_token& stop = {});

} // namespace icr
