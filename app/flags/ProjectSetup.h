#pragma once

#include "app/flags/AdviceFlags.h"
#include "app/flags/Pairs.h"
#include "app/flags/SharedFlags.h"
#include "core/project/document/Scenario.h"

namespace icr::cli {

/// Opens a built-in project or a file, prints its warnings, and applies the flags to it.
Result<Project> setUpProject(const std::string& nameOrPath, const CommonArguments& common,
                             const AdviceArguments& advice = {});

/// The variable's node: by its exact name, or else regardless of case.
Result<NodeId> variableNamed(const Project& project, std::string_view name);

/// Gives the named features this permission. An error starts with the flag.
Result<void> permit(Project& project, const std::vector<std::string>& names, Permission permission,
                    std::string_view flag);

/// The project must outlive it.
IsName isVariableOf(const Project& project);

} // namespace icr::cli
