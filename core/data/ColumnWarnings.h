#pragma once

#include "core/base/Diagnostic.h"
#include "core/data/Table.h"
#include <optional>
#include <span>

namespace icr {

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

/// At most one warning for each column. `outcome` names a Binary column of the table; if there is
/// no such column, none is checked for revealing it. The answers say which numbers are no codes.
std::vector<ColumnWarning> columnWarnings(const Table& table, std::string_view outcome = {},
                                          std::span<const Answer> answers = {});

/// Whether a few whole numbers tell far more about a Binary outcome without their order.
bool looksLikeCategories(const Column& column, const Column& outcome);

std::size_t gapCount(const Column& column);

} // namespace icr
