#pragma once

#include "core/expression/Equation.h"
#include "core/project/document/Project.h"

namespace icr {

/// A line `name = equation` for each variable. That of a binary one with named levels says what it
/// is the chance of, as in `[death = no] = equation`.
std::string equationText(const Project& project);

/// The errors of the project's equations, with ranges in its `equationText`.
std::vector<EquationError> errorsInEquationText(const Project& project);

struct TextReading {
    /// None if some line is not of the form `name = equation`, or a name is refused.
    std::optional<Project> project;
    /// With ranges in the text. An equation's own error does not keep the text from being read.
    std::vector<EquationError> errors;
};

/// The project with the variables and equations of the text, in its order. A variable keeps its id,
/// position and rule through its name. A new name in the place of one that is gone is a renaming,
/// which the other equations follow, if it has the same equation or is the only new name. Blank
/// lines are passed over.
TextReading readEquationText(const Project& base, std::string_view text);

} // namespace icr
