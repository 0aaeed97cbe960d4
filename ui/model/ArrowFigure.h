#pragma once

#include "core/project/editing/ArrowCurves.h"
#include "ui/charts/Figure.h"

namespace icr::ui {

/// The effect against its cause, on the effect's whole range, so that a weak arrow looks weak.
Figure arrowFigure(const Project& project, const SketchEdge& arrow, const ArrowCurve& curve);

} // namespace icr::ui
