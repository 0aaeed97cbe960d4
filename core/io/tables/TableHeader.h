#pragma once

#include "core/io/tables/Records.h"

#include <span>

namespace icr {

/// The first rows of a table, at least one.
using Records = std::span<const Record>;

/// Whether the cell is neither a gap nor a number.
bool isWord(std::string_view cell);

/// The rows above the header: those with fewer cells than it, or set off by an empty line.
std::size_t countTitleRows(Records records, std::size_t width);

/// Whether the first record names the columns.
bool isHeader(Records records);

struct TableHeader {
    /// One for each cell of the first record. Some may be empty.
    std::vector<std::string> names;
    /// For the first columns, from the row under the names.
    std::vector<std::string> labels;
    /// With the rows of labels, units and a survey tool's own names, which hold no people.
    std::size_t rowCount = 1;
};

/// The records start with the header. `above` is the title row before it, or null. Where cells were
/// merged, a column takes the lowest name that it has.
TableHeader readHeader(Records records, const Record* above);

} // namespace icr
