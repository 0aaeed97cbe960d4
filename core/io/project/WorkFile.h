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
    /// Older formats kept the columns that the user had left out.
    bool mayHoldUnchosenColumns = false;
};

[[nodiscard]] Result<LoadedWork> parseWork(std::string_view bytes);

/// Errors and warnings start with the path.
[[nodiscard]] Result<LoadedWork> readWork(const std::filesystem::path& path);

/// Whether there is a project file at the path that holds pinned plans or a study's results, even
/// one that this release cannot open.
bool holdsPinsOrStudy(const std::filesystem::path& path);

/// `openProject`, with the notebook apart.
[[nodiscard]] Result<LoadedWork> openWork(const std::string& nameOrPath);

/// Refuses a study so large that the file could not be opened again.
[[nodiscard]] Result<std::string> serializeWork(const Project& project, const Notebook& notebook);

} // namespace icr
