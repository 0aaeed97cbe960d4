#pragma once

#include "core/io/files/FileStamp.h"
#include "core/notebook/Notebook.h"

namespace icr {

/// All that a project file holds.
struct LoadedWork {
    Project project;
    Notebook notebook;
    /// About what was ignored. A damaged part of the notebook costs only that part.
    std::vector<std::string> warnings;
    /// None for a built-in project.
    std::optional<FileStamp> stamp;
};

[[nodiscard]] Result<LoadedWork> parseWork(std::string_view bytes);

/// `openProject`, with the notebook.
[[nodiscard]] Result<LoadedWork> openWork(const std::string& nameOrPath);

/// Refuses a study so large that the file could not be opened again.
[[nodiscard]] Result<std::string> serializeWork(const Project& project, const Notebook& notebook);

} // namespace icr
