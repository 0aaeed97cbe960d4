#pragma once

#include "core/project/document/Project.h"

namespace icr {

// A project can keep other graphs on its variables, each under a name and with its own equations.

/// Sorted.
std::vector<std::string> rivalNames(const Project& project);

/// Never empty, and none of the rivals'.
std::string nameOfOwnGraph(const Project& project);

/// Keeps the equations of `other`, which has the project's variables. Refuses a name that is empty
/// or taken.
[[nodiscard]] Result<Project> keepRival(Project project, std::string_view name,
                                        const Project& other);

Project removeRival(Project project, const std::string& name);

/// Of a rival, or of the graph in use.
[[nodiscard]] Result<Project> renameGraph(Project project, const std::string& from,
                                          std::string_view to);

/// The rival comes into use, and the graph that was in use is kept. Fitted equations may be
/// outdated.
[[nodiscard]] Result<Project> switchToRival(Project project, const std::string& name);

} // namespace icr
