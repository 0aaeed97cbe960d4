#pragma once

#include "core/base/Inquiry.h"
#include "core/data/TextTable.h"
#include "core/project/document/Project.h"

namespace icr {

/// Each column of the table that a given classifier reads, and that is no variable, becomes a
/// locked one without arrows. It then stays at the person's value.
[[nodiscard]] Result<Project> holdColumns(Project project, const std::stop_token& stop = {});

/// Adds these columns of the file that the project's table came from, as far as they can be read.
Project withColumnsOfFile(Project project, const TextTable& file,
                          std::span<const std::string> names, Inquiry& inquiry);

/// No variable or step may name them.
Project withoutColumns(Project project, std::span<const std::string> names);

} // namespace icr
