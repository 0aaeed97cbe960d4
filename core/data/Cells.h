#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace icr {

enum class DecimalMark { Point, Comma };

/// Whether a trimmed cell stands for a missing value: empty, NA, N/A, NaN, NaT, NULL, <NA>, \N, ?,
/// *, a dash, a full stop, Stata's .a to .z, or a spreadsheet's error such as #N/A or #DIV/0!.
bool isGapText(std::string_view cell);

/// The same for spellings of a level that differ only in case, spaces or a final full stop.
std::string levelKey(std::string_view cell);

/// The meaning of yes, no, true, false, y, n, 0 and 1, in any letter case.
std::optional<bool> truthOf(std::string_view cell);

/// A number as a spreadsheet shows it. It may have its thousands grouped, a currency sign, or a
/// percent sign, which divides it by 100.
std::optional<double> cellNumber(std::string_view cell, DecimalMark mark);

/// The sign of a currency in the cell, or nothing.
std::string_view currencyIn(std::string_view cell);

/// Whether the cell is a number under either decimal mark.
bool isNumberText(std::string_view cell);

/// Counts the cells that are a number under one decimal mark only.
struct DecimalEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;

    void add(std::string_view cell);
    /// The mark that some cells need and none contradicts.
    std::optional<DecimalMark> verdict() const;
};

} // namespace icr
