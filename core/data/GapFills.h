#pragma once

#include "core/data/Table.h"

namespace icr {

/// Values that the gaps of a table may have, several for each.
struct GapFills {
    struct OfColumn {
        /// Copy after copy, a value for each of `rows`.
        std::vector<double> values;
        /// For each of them: whether it has a gap that its known values tell something about,
        /// beyond what the causes do.
        std::vector<bool> informed;
        /// In place of both, if the gaps mean that the column does not apply.
        std::optional<double> notApplicable;
    };

    /// Those with a gap, in an order that depends on their values alone.
    std::vector<std::size_t> rows;
    /// For each row of the table that is among them, its place there.
    std::vector<std::size_t> places;
    std::size_t copies = 1;
    /// So many of the first are enough to choose the form of an equation on.
    std::size_t fewCopies = 1;
    std::map<std::string, OfColumn> columns;

    /// Null if the column's gaps stay gaps.
    const OfColumn* find(const Column& column) const
    {
        const auto found = columns.find(column.name);
        return found == columns.end() ? nullptr : &found->second;
    }

    /// Of a row that has a gap there.
    double valueOf(const OfColumn& column, std::size_t row, std::size_t copy) const
    {
        return column.notApplicable ? *column.notApplicable
                                    : column.values[copy * rows.size() + places[row]];
    }
};

/// What equations read where the column does not apply: a further level, or a number that lies just
/// below all of its values.
double notApplicableCodeOf(const Column& column);

/// Gives a column with levels that further level.
void addNotApplicableLevel(Column& column);

} // namespace icr
