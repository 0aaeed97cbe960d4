#pragma once

#include "ui/graph/GraphGeometry.h"
#include "ui/person/plan/ActionDiagram.h"

namespace icr::ui {

/// The first nodes of a diagram in layers, as many as stay legible in a room. The others are
/// folded away, and arrows pass through them. Unlike Graphviz it spreads over the room that it is
/// given, and is quick enough for every frame of a drag.
struct DiagramLayout {
    /// From the drawing's units to the room's.
    double zoom = 1;
    /// Of the nodes that are shown.
    std::vector<NodeBox> boxes;

    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
    };
    std::vector<Arrow> arrows;
};

inline constexpr double diagramNodeHeight = 50;
inline constexpr double diagramNodePadding = 8;

QFont diagramNameFont();
QFont diagramChangeFont();

/// `scale` is that of the type around it.
DiagramLayout layOutDiagram(const ActionDiagram& diagram, QSizeF room, double scale);

} // namespace icr::ui
