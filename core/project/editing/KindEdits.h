#pragma once

#include "core/project/document/Project.h"

namespace icr {

// The edits that may change what values a variable takes. Like those of `Editing.h`, each gives the
// edited project or the reason for a refusal.

/// Makes the variable binary if it is not.
[[nodiscard]] Result<Project> markOutcome(Project project, VariableId id);

/// Makes the outcome's other level the favourable one. The model and the table say what they said.
[[nodiscard]] Result<Project> swapFavourableLevel(Project project);

/// Whether `changeKind` would do it: the outcome stays binary, and a column keeps its values.
[[nodiscard]] Result<void> checkKind(const Project& project, VariableId id, ValueKind kind);

/// Default terms in the equations of its children are scaled to the new kind.
[[nodiscard]] Result<Project> changeKind(Project project, VariableId id, ValueKind kind);

/// Takes any text, valid or not. The variable no longer counts as fitted, and its level names and
/// rule are made to suit the kind of value that the equation gives.
Project setEquation(Project project, VariableId id, std::string equation);

/// One name for each level of the equation, or none to go by their codes.
[[nodiscard]] Result<Project> nameLevels(Project project, VariableId id,
                                         std::vector<std::string> names);

} // namespace icr
