#pragma once

#include "core/base/Result.h"
#include "core/data/TextTable.h"
#include "core/learn/GivenModels.h"

namespace icr {

/// From a table whose first column has the conditions, and whose second has their points.
[[nodiscard]] Result<std::vector<Scorecard::Row>> scorecardRowsOf(const TextTable& table);

} // namespace icr
