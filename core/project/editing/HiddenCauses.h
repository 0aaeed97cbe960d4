#pragma once

#include "core/project/document/Project.h"

#include <map>

namespace icr {

/// A common cause that nobody has measured, as the user supposes it.
struct SupposedCause {
    /// A latent variable without causes. With none, one is added.
    std::optional<VariableId> latent;
    /// By effect. See `strongestCorrelation`.
    std::map<VariableId, double> strengths;
};

/// Whether a hidden cause can be given a strength on the variable.
[[nodiscard]] Result<void> checkHiddenEffect(const Project& project, const ProjectVariable& effect);

/// The cause gets an arrow to each of these effects and to no other, and takes the place of the
/// bidirected edges between them. A typed equation gains a term, and a fitted one is outdated.
[[nodiscard]] Result<Project> supposeHidden(Project project, const SupposedCause& cause);

/// Those that name it in their equations.
std::vector<VariableId> effectsOf(const Project& project, VariableId cause);

/// Makes a variable latent or measured. Only one without causes and without a column can be hidden.
[[nodiscard]] Result<Project> markHidden(Project project, VariableId id, bool hidden);

} // namespace icr
