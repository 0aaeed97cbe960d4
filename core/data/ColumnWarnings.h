#pragma once

#include "core/data/Table.h"
#include <optional>

namespace icr {

enum class ColumnConcern {
    /// It numbers or names the rows.
    Identifier,
    Constant,
    /// Two levels differ only in spaces or full stops, so they may be one.
    SimilarLevels,
    /// By itself it all but settles the outcome, so it may be a copy or a later record of it.
    RevealsOutcome,
    /// A value lies far from all the others, so no equation is fitted on its row.
    ExtremeValue,
    /// See `suspectCodes`.
    MissingCode,
    /// Its numbers seem to name categories.
    CategoryCodes,
};

struct ColumnWarning {
    /// The index in the table.
    std::size_t column = 0;
    ColumnConcern concern = ColumnConcern::Constant;
    /// Names the column.
    std::string message;
};

/// At most one warning for each column. `outcome` names a Binary column of the table; if there is
/// no such column, none is checked for revealing it.
std::vector<ColumnWarning> columnWarnings(const Table& table, std::string_view outcome = {});

/// If the column holds a number that its label explains as no answer.
std::optional<ColumnWarning> warningFromLabel(const Column& column, std::size_t index,
                                              std::string_view label);

std::size_t gapCount(const Column& column);

} // namespace icr
