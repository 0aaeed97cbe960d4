#pragma once

#include "core/project/document/Project.h"

namespace icr {

/// A project with default equations, whose variables are the diagram's nodes in their order.
/// Cycles, unresolved edges and latent marks are kept. It has an outcome if exactly one node is
/// marked so.
Project projectFromDiagram(const Diagram& diagram);

/// The diagram's positions in the canvas's units, spread out so that the names have room. All are
/// empty unless every node has one and they are not all the same.
std::vector<std::optional<Point>> canvasPositions(const Diagram& diagram);

/// The arrows of the equations, the unresolved edges, the positions and the marks.
[[nodiscard]] Result<Diagram> diagramOf(const Project& project);

} // namespace icr
