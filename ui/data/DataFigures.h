#pragma once

#include "ui/charts/Figure.h"
#include "ui/data/Findings.h"

namespace icr::ui {

/// A variable's distribution, its residuals or calibration, and the effect of each parent, as far
/// as they were found. The outcome also gets the classifier's calibration. `variable` is its place
/// in the project.
std::vector<Figure> variableFigures(const Findings& findings, std::size_t variable);

} // namespace icr::ui
