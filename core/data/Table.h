#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

namespace icr {

enum class ValueKind { Continuous, Whole, Binary, Ordered, Unordered };

/// Whether values are the codes 0, 1, 2, ... of a fixed set of levels.
constexpr bool hasLevels(ValueKind kind)
{
    return kind != ValueKind::Continuous && kind != ValueKind::Whole;
}

/// What a column holds for a missing cell.
inline constexpr double gap = std::numeric_limits<double>::quiet_NaN();

inline bool isGap(double value)
{
    return std::isnan(value);
}

struct Column {
    std::string name;
    ValueKind kind = ValueKind::Continuous;
    /// The text of each code, for a kind that has levels.
    std::vector<std::string> levels;
    /// Finite numbers, level codes or gaps.
    std::vector<double> values;
};

/// Typed columns of equal length.
struct Table {
    std::vector<Column> columns;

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

} // namespace icr
