#pragma once

#include "core/project/fitting/FitProject.h"

namespace icr {

struct ColumnToRead {
    std::size_t column = 0;
    ColumnChoice choice;
    /// Of the outcome.
    std::optional<std::string> favourable;
    /// Whether it is the outcome once more, with all the values that the file has.
    bool undivided = false;
};

/// As a project holds them.
struct SteppedTable {
    std::shared_ptr<const Table> table;
    std::shared_ptr<const Table> source;
    std::vector<TableStep> steps;
    std::vector<std::string> notes;
};

/// Types the columns, and carries the steps out. The codes for a missing value become first steps,
/// so that they can be taken back, unless the column cannot be read with them.
[[nodiscard]] Result<SteppedTable> readSource(const TextTable& text,
                                              std::span<const ColumnToRead> columns,
                                              std::span<const TableStep> steps,
                                              const FitControl& control);

} // namespace icr
