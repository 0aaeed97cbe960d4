#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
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

/// A gap is the same as a gap.
inline bool isSameNumber(double a, double b)
{
    return a == b || (isGap(a) && isGap(b));
}

/// A gap comes after every number.
inline bool isLowerNumber(double a, double b)
{
    return a < b || (isGap(b) && !isGap(a));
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
    /// If its gaps come from censoring: for each row, 1 over the chance that its value was seen.
    /// Whatever needs the column weighs its rows by these too.
    std::vector<double> censoringWeights;
};

/// A gap is the same as a gap.
inline bool isSameColumn(const Column& a, const Column& b)
{
    return a.name == b.name && a.kind == b.kind && a.levels == b.levels &&
           a.censoringWeights == b.censoringWeights &&
           std::ranges::equal(a.values, b.values, isSameNumber);
}

/// What each row of a table stands for. Each list is empty, or has an entry for every row.
struct Weighting {
    /// How many people were observed with the row's values. Whole, and from 1.
    std::vector<double> counts;
    /// The sampling weight of each of those people, above 0. Only their ratios matter.
    std::vector<double> weights;
    /// Rows with the same number are not independent of each other.
    std::vector<std::size_t> clusters;

    double count(std::size_t row) const { return counts.empty() ? 1 : counts[row]; }
    /// Of all the row's people together.
    double weight(std::size_t row) const
    {
        return count(row) * (weights.empty() ? 1 : weights[row]);
    }
    bool isEven() const { return counts.empty() && weights.empty(); }
    /// Whether each row is one independent person.
    bool isPlain() const { return isEven() && clusters.empty(); }

    bool operator==(const Weighting&) const = default;
};

struct GapFills;

/// Remembers the last few ways in which a table's gaps were filled, since that is slow and many
/// jobs need it. Threads may share one. A copy starts empty, since its table may yet be changed.
class FillMemo {
public:
    FillMemo() = default;
    FillMemo(const FillMemo& /*other*/) noexcept {}
    FillMemo& operator=(const FillMemo& other)
    {
        if (this != &other) {
            m_entries.clear();
        }
        return *this;
    }

    /// Null if there is none.
    std::shared_ptr<const GapFills> find(const std::string& key) const;
    void keep(std::string key, std::shared_ptr<const GapFills> fills) const;

private:
    using Entry = std::pair<std::string, std::shared_ptr<const GapFills>>;

    mutable std::mutex m_mutex;
    /// The one that was used last is last.
    mutable std::vector<Entry> m_entries;
};

/// Typed columns of equal length.
struct Table {
    std::vector<Column> columns;
    /// Where each row stands in the file, from 0, if rows were left out. It never falls. A project
    /// of format 3 or earlier repeats a row to weigh it.
    std::vector<std::size_t> fileRows;
    Weighting weighting;
    FillMemo fills;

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
