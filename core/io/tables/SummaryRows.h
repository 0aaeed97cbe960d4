#pragma once

#include "core/base/Diagnostic.h"
#include "core/data/TextTable.h"

namespace icr {

/// Drops the rows of totals or means at the top or the bottom of a table, and returns a note for
/// each. They are told by their figures, whatever they are called.
std::vector<Diagnostic> dropSummaryRows(TextTable& table);

} // namespace icr
