#pragma once

#include "core/project/document/Project.h"

#include <span>
#include <string>
#include <vector>

namespace icr {

/// For a project whose variables so far have only their parents. Marks one-hot sets as categories,
/// gives each column that is a formula of others that formula, keeps a part within its total, and
/// says in a sentence each what it did. A link that would close a cycle is not made, and a locked
/// variable gets no formula.
std::vector<std::string> linkColumns(Project& project, std::span<const std::string> except = {});

/// Makes the variable follow the formula that its column was added with. Returns false, and leaves
/// it alone, if it is locked, an input is no variable or the arrows would close a cycle.
bool computeBy(Project& project, const AddColumn& step);

/// A sentence for each category and computed variable.
std::vector<std::string> describeLinks(const Project& project);

} // namespace icr
