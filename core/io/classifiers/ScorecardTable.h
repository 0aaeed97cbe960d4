#pragma once

#include "core/base/Result.h"
#include "core/classifier/ExternalModels.h"
#include "core/data/TextTable.h"

namespace icr {

/// From the columns "condition" and "points", or from any two in that order.
[[nodiscard]] Result<std::vector<Scorecard::Row>> scorecardRowsOf(const TextTable& table);

} // namespace icr
