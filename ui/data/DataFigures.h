#pragma once

#include "ui/charts/Figure.h"
#include "ui/data/Findings.h"

namespace icr::ui {

/// A variable's distribution, its residuals or calibration, and the effect of each parent, as far
/// as they were found. `variable` is its place in the project.
std::vector<Figure> variableFigures(const Findings& findings, std::size_t variable);

/// Of the outcome's equation and of the classifier. Empty if the project does not run.
std::vector<Figure> calibrationFigures(const Findings& findings);

} // namespace icr::ui
