#pragma once

#include "app/commands/Commands.h"

namespace icr::python {

/// One of `icr`, or one that only the package needs: `model`, `settings` or `people`.
cli::Command commandNamed(const std::string& name);

} // namespace icr::python
