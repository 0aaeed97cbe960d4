#pragma once

#include "core/advice/BindingConstraints.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// Which rules keep a target out of reach, in a sentence or two.
QString bindingConstraintsInWords(const PersonCase& person,
                                  const std::vector<BindingConstraint>& bindings);

} // namespace icr::ui
