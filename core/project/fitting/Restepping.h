#pragma once

#include "core/project/document/Project.h"
#include "core/project/fitting/FitControl.h"

namespace icr {

/// The project with these steps in place of its own: the table is made again from the imported one,
/// and every fitted equation is fitted again. Rules that were the defaults of the old column become
/// those of the new one. A column that a step adds becomes a computed variable if its inputs are
/// variables, and goes with its step. Fails if it is cancelled.
[[nodiscard]] Result<Project> withSteps(const Project& project, std::vector<TableStep> steps,
                                        const FitControl& control = {});

} // namespace icr
