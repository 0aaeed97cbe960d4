#pragma once

#include "core/project/document/Project.h"
#include "ui/charts/Figure.h"

#include <stop_token>

namespace icr::ui {

/// The variable's column, or a sample from its equation, with the bounds of its rule. The project
/// need not be valid apart from the variable and its ancestors.
Result<Figure> variableFigure(const Project& project, VariableId id,
                              const std::stop_token& stop = {});

} // namespace icr::ui
