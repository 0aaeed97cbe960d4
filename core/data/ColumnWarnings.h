#pragma once

#include "core/base/Diagnostic.h"
#include "core/data/Table.h"
#include <optional>
#include <span>

namespace icr {

/// At most one warning for each column. `outcome` names a Binary column of the table; if there is
/// no such column, none is checked for revealing it. The answers say which numbers are no codes.
std::vector<ColumnWarning> columnWarnings(const Table& table, std::string_view outcome = {},
                                          std::span<const Answer> answers = {});

/// Whether a few whole numbers tell far more about a Binary outcome without their order.
bool looksLikeCategories(const Column& column, const Column& outcome);

std::size_t gapCount(const Column& column);

} // namespace icr
