#pragma once

#include "core/project/document/Project.h"

namespace icr {

/// How many people the outcome's equation is fitted on, and who is left out. There is a table.
std::string describeBasis(const Project& project);

} // namespace icr
