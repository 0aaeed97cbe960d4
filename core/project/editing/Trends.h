#pragma once

#include "core/project/document/Project.h"

namespace icr {

/// Why the arrow's effect cannot be required to rise or to fall, if so.
[[nodiscard]] Result<void> checkTrend(const Project& project, VariableId cause, VariableId effect);

/// The effect's equation keeps to it once it is fitted again.
[[nodiscard]] Result<Project> requireTrend(Project project, VariableId cause, VariableId effect,
                                           Trend trend);

/// Without those whose arrow is gone, or has an end without an order.
Project withoutStaleTrends(Project project);

} // namespace icr
