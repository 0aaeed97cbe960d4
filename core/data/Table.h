#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <string>
#include <vector>

namespace icr {

enum class ValueKind { Continuous, Whole, Binary, Ordered, Unordered };

/// Whether values are the codes 0, 1, 2, ... of a fixed set of levels.
constexpr bool hasLevels(ValueKind kind)
{
    return kind != ValueKind::Continuous && kind != ValueKind::Whole;
}

inline constexpr std::size_t maxLevels = 100;

/// What a column holds for a missing cell.
inline constexpr double gap = std::numeric_limits<double>::quiet_NaN();

inline bool isGap(double value)
{
    return std::isnan(value);
}

/// A number for each level, by its name.
using LevelCodes = std::map<std::string, double>;

struct Column {
    std::string name;
    ValueKind kind = ValueKind::Continuous;
    /// The text of each code, for a kind that has levels.
    std::vector<std::string> levels;
    /// Finite numbers, level codes or gaps.
    std::vector<double> values;
    /// The numbers that a file of Stata, SPSS or SAS stores for the levels. Empty for other files.
    LevelCodes fileCodes;
};

/// A gap is the same as a gap.
inline bool isSameColumn(const Column& a, const Column& b)
{
    return a.name == b.name && a.kind == b.kind && a.levels == b.levels &&
           std::ranges::equal(a.values, b.values,
                              [](double x, double y) { return x == y || (isGap(x) && isGap(y)); });
}

/// Typed columns of equal length.
struct Table {
    std::vector<Column> columns;
    /// Where each row stands in the file, from 0, if rows were left out or repeated. It never
    /// falls.
    std::vector<std::size_t> fileRows;

    std::size_t fileRow(std::size_t row) const { return fileRows.empty() ? row : fileRows[row]; }

    std::size_t rowCount() const { return columns.empty() ? 0 : columns.front().values.size(); }

    /// The column with exactly this name, or null.
    const Column* find(std::string_view name) const
    {
        for (const Column& column : columns) {
            if (column.name == name) {
                return &column;
            }
        }
        return nullptr;
    }
};

enum class ColumnConcern {
    /// It numbers or names the rows.
    Identifier,
    Constant,
    /// A level that one row has may be a slip.
    LoneLevel,
    /// By itself it all but settles the outcome, so it may be a copy or a later record of it.
    RevealsOutcome,
    /// A value lies far from all the others, so no equation is fitted on its row.
    ExtremeValue,
    /// Nobody has been asked about numbers that look like codes, as in a project of release 0.2.
    MissingCode,
};

struct ColumnWarning {
    /// The index in the table.
    std::size_t column = 0;
    ColumnConcern concern = ColumnConcern::Constant;
    /// Names the column.
    std::string message;
};

} // namespace icr
