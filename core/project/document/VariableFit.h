#pragma once

#include "core/fit/MechanismFit.h"
#include "core/project/document/Project.h"

namespace icr {

/// Fits a variable from its column, on the parents that its equation names, apart from hidden
/// causes with a strength. The project need not be a valid model, and a parent without a column
/// stays in the equation with a weight of 0. The options give the form, the fills and the stop
/// token, and the variable all else.
[[nodiscard]] Result<FittedMechanism>
fitVariable(const Project& project, const ProjectVariable& variable, MechanismOptions options);

} // namespace icr
