#pragma once

#include "core/base/Inquiry.h"
#include "core/project/document/Project.h"

#include <stop_token>

namespace icr {

/// The scores that a model's own library gave some people.
struct OwnScores {
    /// It has a column for each variable that the model reads, with the project's levels.
    std::shared_ptr<const Table> table;
    /// It holds the chance of either class.
    std::string column;
};

/// Whether its numbers could be probabilities.
bool holdsScores(const Column& column);

/// The first of these readings of the imported model that gives its scores. Fails if none does.
[[nodiscard]] Result<ImportedModel> readingWithScores(const OwnScores& scores,
                                                      const ImportedModel& imported,
                                                      std::span<const ImportedModel> readings,
                                                      const Model& model, Inquiry& inquiry,
                                                      const std::stop_token& stop);

} // namespace icr
