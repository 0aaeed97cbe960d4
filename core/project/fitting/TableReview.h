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
    /// Whether it starts locked.
    bool isUnchangeable = false;
    /// What was done with its cells, and what is in doubt.
    std::vector<Diagnostic> diagnostics;
};

struct TableReview {
    std::vector<ColumnReview> columns;
    /// What to offer as favourable: the outcome's values if it has few, or else cuts at its median.
    std::vector<std::string> favourableOffers;
    /// Why the favourable value does not divide the outcome in two.
    std::optional<Error> outcomeError;
    /// Of the rows that have an outcome. None until it is divided.
    std::optional<double> favourableShare;
    /// About clusters and follow-up.
    std::vector<Diagnostic> questions;
};

struct ReviewRequest {
    /// One for each column.
    std::vector<ColumnChoice> choices;
    std::optional<std::size_t> outcome;
    std::string favourable;
    std::optional<std::size_t> weights;
    std::vector<Answer> answers;
};

/// Reads every column as a fit would, so that the user can check them first. Fails only if it is
/// cancelled.
[[nodiscard]] Result<TableReview> reviewTable(const TextTable& table, const ReviewRequest& request,
                                              const FitControl& control = {});

} // namespace icr
