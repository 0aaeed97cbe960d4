#pragma once

#include "core/recourse/actions/Context.h"

namespace icr {

/// Refuses a person who lies far outside the project's table, and says where. The table's equations
/// would only guess their chances. A number is far outside if it passes an end of the table's
/// values by more than half their range. The context is that of a project with a table.
[[nodiscard]] Result<void> checkWithinTable(const Values& person, const Context& context);

} // namespace icr
