#pragma once

#include "core/fit/HiddenFit.h"
#include "core/project/document/Project.h"

#include <map>

namespace icr {

// The equations of a table's variables under the strengths that are supposed for hidden causes.

/// More rows would change no adjustment.
inline constexpr std::size_t mostHiddenFitRows = 2000;

bool hasStrengths(const ProjectVariable& variable);

/// The variable with its parents' columns. It has a column, and its equation names no hidden cause.
HiddenEffect hiddenEffectOf(const Project& project, const ProjectVariable& variable);

/// A fit on the parents that have columns, whatever else its equation names.
[[nodiscard]] Result<VariableDefinition>
ordinaryFitOf(const Project& project, const ProjectVariable& variable, const std::stop_token& stop);

/// Each variable with strengths gets its ordinary fit, and keeps the strengths.
[[nodiscard]] Result<Project> withOrdinaryFits(Project project, const std::stop_token& stop);

/// The variables with strengths, causes first.
std::vector<VariableId> hiddenEffectsInOrder(const Project& project);

/// For a project from `withOrdinaryFits`.
[[nodiscard]] Result<std::map<VariableId, HiddenAdjustment>>
hiddenAdjustments(const Project& ordinary, const std::stop_token& stop);

/// From such a project to the one that runs.
[[nodiscard]] Result<Project> withHiddenEffects(Project ordinary, const std::stop_token& stop);

} // namespace icr
