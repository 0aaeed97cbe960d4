#pragma once

#include "core/data/TextTable.h"
#include "core/project/editing/ModelReview.h"

namespace icr {

/// The table's columns that could hold a model's own scores, and that are no variables.
std::vector<OwnScores> scoreColumnsOf(const std::shared_ptr<const Table>& table,
                                      const Project& project);

/// The same from a file of people, whose other columns are read as the project has them. It fails
/// if there is no such column.
[[nodiscard]] Result<std::vector<OwnScores>> scoreColumnsOf(const TextTable& file,
                                                            const Project& project);

/// Without the column of scores, unless a variable or a step needs it.
Project withoutScores(Project project, const std::string& column);

} // namespace icr
