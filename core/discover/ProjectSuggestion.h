#pragma once

#include "core/base/Diagnostic.h"
#include "core/discover/Suggestion.h"
#include "core/project/editing/Sketch.h"

namespace icr {

struct SuggestedArrow {
    SketchEdge edge;
    double support = 0;
    /// By the user, so that its support says nothing of the table.
    bool required = false;
};

struct ProjectSuggestion {
    /// Those that are not drawn yet, the best supported first.
    std::vector<SuggestedArrow> arrows;
    std::vector<Diagnostic> notes;
};

/// Refuses tiers and rules that contradict each other or the arrows that are drawn.
[[nodiscard]] Result<void> checkKnowledge(const Project& project);

/// Puts age, sex and the like in a first tier, if they are locked, and all else in a second. It
/// changes nothing if the project has tiers, or arrows and rules that speak against these.
Project withFirstTier(Project project);

/// For the variables that have columns, under their tiers and rules. The arrows that are drawn
/// stay. Fails if it is cancelled.
[[nodiscard]] Result<ProjectSuggestion> suggestArrows(const Project& project,
                                                      const FitControl& control = {});

/// The required arrows, and each from an earlier tier to a later one that is not forbidden, as far
/// as they are not drawn yet.
std::vector<SketchEdge> forwardArrows(const Project& project);

/// Whether an arrow between them is not for the user to choose: a formula has all its causes, the
/// members of a one-hot set are joined already, and a hidden cause is supposed.
bool takesNoArrow(const ProjectVariable& cause, const ProjectVariable& effect);

/// Whether that, the tiers or a rule speak against the arrow.
bool isRuledOut(const ProjectVariable& cause, const ProjectVariable& effect);

/// An edge that is not an arrow is added as unresolved. Refuses a cycle.
[[nodiscard]] Result<Project> addEdges(Project project, std::span<const SketchEdge> edges);

} // namespace icr
