#pragma once

#include "ui/graph/GraphGeometry.h"

namespace icr::ui {

/// The variables in a grid of about this shape, column after column, each cause before its effects.
/// It is for a graph whose layers would be too long or too many to read.
Positions packed(const Sketch& sketch, QSizeF shape);

/// Around the boxes.
QSizeF sizeOf(const Sketch& sketch, const Positions& positions);

/// The same drawing with its boxes at their full size, moved together or apart to fill the space.
/// None if two would then touch.
std::optional<GraphGeometry> squeezedInto(QSizeF space, const Sketch& sketch,
                                          const Positions& positions);

} // namespace icr::ui
