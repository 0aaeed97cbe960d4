#pragma once

#include "core/data/Table.h"
#include "core/data/TextTable.h"

namespace icr {

/// Gives the column the numbers that its file stores for its levels, if it declares any.
void addFileCodes(Column& column, const ColumnDeclaration& declared);

/// The reverse, for a table that is turned back into text.
std::vector<ValueLabel> valueLabelsOf(const Column& column);

} // namespace icr
