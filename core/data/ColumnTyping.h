#pragma once

#include "core/base/Result.h"
#include "core/data/Table.h"
#include "core/data/TextTable.h"

// Errors name the column and, for a bad cell, its row. Row 1 is the first below the header.

namespace icr {

/// Detects the column's kind. Numbers are Binary if all are 0 or 1, else Whole or Continuous. Text
/// is Binary with two values (no or false first) and Unordered otherwise, its levels sorted without
/// regard to case. Levels that the file declares keep their order, and dates become years. A word
/// among numbers is an error, and so is a column of gaps only.
[[nodiscard]] Result<Column> typeColumn(const TextTable& table, std::size_t column);

/// Whether any words in the column are strays among numbers, and not levels.
bool isMainlyNumbers(const TextTable& table, std::size_t column);

/// The different values of a column, sorted, as levels for a kind that the user chose.
std::vector<std::string> distinctLevels(const TextTable& table, std::size_t column);

/// Reads a column whose kind is known. A cell matches a level regardless of case, or by being the
/// same number, or, if binary, the same truth value. Where the levels are ranges, a number
/// stands for the one that holds it. Where none is a number, a level's code stands for it too. With
/// no levels given, the cells must be codes. Errors count the rows above, for a part of a table.
[[nodiscard]] Result<Column> readColumnAs(const TextTable& table, std::size_t column,
                                          ValueKind kind, const std::vector<std::string>& levels,
                                          std::size_t rowsAbove = 0);

/// A Binary column that is 1 where the outcome is favourable; its two levels describe the classes.
/// `favourable` is one of the values or, failing that, a comparison such as `>=10`, or several of
/// these with " or " between them. Refuses an outcome with one class.
[[nodiscard]] Result<Column> divideOutcome(const Column& values, std::string_view favourable);

} // namespace icr
