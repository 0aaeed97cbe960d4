#pragma once

#include "core/project/fitting/FitProject.h"

namespace icr {

/// How a column would be imported.
struct ColumnReview {
    /// Why it cannot be read as it is set. The rest then says nothing.
    std::optional<Error> error;
    ValueKind kind = ValueKind::Continuous;
    std::vector<std::string> levels;
    Summary summary;
    std::size_t gaps = 0;
    std::optional<ColumnWarning> warning;
    /// Numbers that look like codes for a missing value.
    std::vector<double> suspects;
};

struct TableReview {
    std::vector<ColumnReview> columns;
    /// What to offer as favourable: the outcome's values if it has few, or else cuts at its median.
    std::vector<std::string> favourableOffers;
    /// Why the favourable value does not divide the outcome in two.
    std::optional<Error> outcomeError;
    /// Of the rows that have an outcome. None until it is divided.
    std::optional<double> favourableShare;
};

/// Types every column, so that the user can check them before anything is fitted. Takes a choice
/// for each column. Fails only if it is cancelled.
[[nodiscard]] Result<TableReview> reviewTable(const TextTable& table,
                                              std::span<const ColumnChoice> choices,
                                              std::optional<std::size_t> outcome,
                                              std::string_view favourable,
                                              const FitControl& control = {});

} // namespace icr
