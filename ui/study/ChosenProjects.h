#pragma once

#include "core/io/reports/StudyPublished.h"
#include "core/study/StudyChoice.h"

namespace icr::ui {

/// The five study models under the published protocol, with the default search.
StudyChoice publishedChoice();
/// The same under the quick protocol.
StudyChoice quickChoice();

/// Whether a project that came from a file, and not the open one, has a table.
bool hasTableFromFile(const StudyChoice& choice, const StudyResults& results);

/// Reads the projects, the open one first, and applies the choice to them.
[[nodiscard]] Result<std::vector<Project>> projectsOf(const StudyChoice& choice,
                                                      const Project& open);

} // namespace icr::ui
