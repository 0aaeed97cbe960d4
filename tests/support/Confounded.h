#pragma once

#include "core/project/document/Project.h"

namespace icr::test {

/// `a` is locked, and `u` is a latent cause of `x` and `y`, with the strengths 0.6 and 1.5.
Project confoundedProject();

/// Every equation fitted on people that the project simulates, without its latent variables.
Project fittedWithoutLatent(const Project& typed);

VariableId idNamed(const Project& project, std::string_view name);

} // namespace icr::test
