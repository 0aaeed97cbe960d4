#pragma once

#include "core/project/document/Project.h"

#include <filesystem>

namespace icr {

inline constexpr std::size_t projectFormatVersion = 4;

struct LoadedProject {
    Project project;
    /// About entries that were ignored.
    std::vector<std::string> warnings;
};

/// Checks the form of each entry. Whether they make a valid model is left to `prepare`, so that
/// unfinished work can be saved and opened.
[[nodiscard]] Result<LoadedProject> parseProject(std::string_view bytes);

/// Errors and warnings start with the path.
[[nodiscard]] Result<LoadedProject> readProject(const std::filesystem::path& path);

/// Refuses a project whose classifier is a called model.
[[nodiscard]] Result<void> checkStorable(const Project& project);
/// The text has no notebook.
std::string serializeProject(const Project& project);

/// The pinned plans and the study that the project was read with are written too. A failure leaves
/// the old file whole.
[[nodiscard]] Result<void> writeProject(const std::filesystem::path& path, const Project& project);

} // namespace icr
