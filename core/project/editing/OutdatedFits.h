#pragma once

#include "core/project/document/Project.h"

namespace icr {

/// Whether it is fitted, and it and all its parents have columns.
bool canBeRefitted(const Project& project, const ProjectVariable& variable);

/// The fitted variables whose equations an edit has outdated, and which can be fitted again since
/// they and all their parents have columns.
std::vector<VariableId> outdatedFits(const Project& before, const Project& after);

} // namespace icr
