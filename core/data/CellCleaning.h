#pragma once

#include "core/base/Inquiry.h"
#include "core/data/TextTable.h"

namespace icr {

/// What is known of a column before its cells are read.
enum class Expected {
    Anything,
    /// Anything, though an order of words would change nothing.
    Outcome,
    Numbers,
    /// Levels that the user has named.
    Levels,
    /// Levels that have an order, which the user has not given.
    OrderedLevels,
    /// The numbers of a variable that is already fitted. A bad cell is left for its row to report.
    KnownNumbers,
};

/// A table of that column alone, whose cells are plain numbers, dates, levels and gaps. It follows
/// the answers, says what it has done, and asks what is in doubt. What it finds out about a unit or
/// an order of levels is declared for the column.
TextTable cleanCells(const TextTable& table, std::size_t column, Expected expected,
                     Inquiry& inquiry);

} // namespace icr
