#pragma once

#include "app/flags/StepFlags.h"
#include "app/flags/TableFlags.h"
#include "core/project/fitting/FitProject.h"

namespace icr::cli {

/// All that `fit` and `suggest` are told about how a file becomes a table.
struct ColumnArguments {
    TableArguments table;
    /// Each NAME=VALUE.
    Words kinds;
    Words levels;
    StepArguments steps;

    bool operator==(const ColumnArguments&) const = default;
};

/// Returns the group of the flags about columns.
Flags addColumns(const Flags& flags, ColumnArguments& arguments);

/// With their answers, kinds, levels and steps.
[[nodiscard]] Result<FitOptions> optionsOf(const ColumnArguments& arguments,
                                           const TextTable& table);

/// The options' entry for a column of this name. It is added if there is none.
ColumnChoice& choiceFor(FitOptions& options, const TextTable& table, std::string_view name);

} // namespace icr::cli
