#pragma once

#include "core/base/Inquiry.h"
#include "core/base/Result.h"
#include "core/data/Table.h"
#include "core/data/TextTable.h"

// The one way from a file's cells to a column. What is clear is done and told, and what is in doubt
// is asked. Errors name the column and, for a bad cell, its row.

namespace icr {

/// What the user says that a column holds. Whatever is unset is detected.
struct ColumnType {
    std::optional<ValueKind> kind;
    /// All of them, in order. Without a kind, they make the column ordered.
    std::vector<std::string> levels;
};

struct ReadColumn {
    Column column;
    /// As the cells gave it. May be empty.
    std::string unit;
    bool holdsDates = false;
};

[[nodiscard]] Result<ReadColumn> readColumn(const TextTable& table, std::size_t column,
                                            const ColumnType& type, Inquiry& inquiry);

/// No number of theirs is suspected of being a code.
[[nodiscard]] Result<ReadColumn> readWeights(const TextTable& table, std::size_t column,
                                             Inquiry& inquiry);

/// With all the values that the file has, for `divideOutcome`. It asks about each that is neither
/// clearly favourable nor clearly unfavourable, and so about none if `favourable` names no value.
[[nodiscard]] Result<ReadColumn> readOutcome(const TextTable& table, std::size_t column,
                                             std::string_view favourable, Inquiry& inquiry);

} // namespace icr
