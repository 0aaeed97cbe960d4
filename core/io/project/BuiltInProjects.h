#pragma once

#include "core/io/project/ProjectFile.h"

#include <span>

namespace icr {

/// A file of the datasets folder, compiled into the library.
struct BuiltInProject {
    std::string_view name;
    std::string_view bytes;
};

/// Sorted by name.
std::span<const BuiltInProject> builtInProjects();

/// A built-in project by its name, or else a project file. Errors start with what was given.
[[nodiscard]] Result<LoadedProject> openProject(const std::string& nameOrPath);

} // namespace icr
