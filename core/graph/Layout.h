#pragma once

#include "core/graph/CausalGraph.h"
#include "core/graph/Diagram.h"

namespace icr {

struct Size {
    double width = 0;
    double height = 0;
};

/// The way that edges point.
enum class Flow { Down, Right };

struct LayoutOptions {
    Flow flow = Flow::Down;
};

/// Arranges the nodes in layers, each cause before its effects, without overlap. Gives the centres,
/// in the units of the sizes, of a drawing whose top left corner is the origin. The space between
/// nodes follows their typical height. Any thread may call this; calls take turns.
[[nodiscard]] Result<PerNode<Point>> layOut(const CausalGraph& graph, const PerNode<Size>& sizes,
                                            const LayoutOptions& options = {});

} // namespace icr
