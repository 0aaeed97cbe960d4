#pragma once

#include "core/project/document/Project.h"

namespace icr {

/// The columns of the project's table that its variables stand for.
Table columnsInUse(const Project& project);

/// In the variables' columns. A cell that does not apply is no gap.
std::size_t countRowsWithGaps(const Project& project);

/// What was done about missing values, in a sentence or two. Empty if there are none.
std::string describeGaps(const Project& project);

/// Refuses a project whose table has only one outcome.
[[nodiscard]] Result<void> checkFittable(const Project& project);

} // namespace icr
