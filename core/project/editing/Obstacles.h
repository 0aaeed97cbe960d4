#pragma once

#include "core/project/editing/Sketch.h"

#include <functional>

namespace icr {

using ProjectEdit = std::function<Result<Project>(Project)>;

struct Remedy {
    /// For a button, such as `Remove a → b`.
    std::string label;
    ProjectEdit apply;
};

/// Something in the graph or the equations that keeps recourse from being found.
struct Obstacle {
    /// What it is, and why it matters.
    std::string reason;
    std::vector<VariableId> variables;
    std::vector<SketchEdge> edges;
    std::vector<Remedy> remedies;
    /// Whether supposing the strengths of a hidden cause is a remedy too.
    bool canBeSupposed = false;
};

/// The first `most` of them, the most basic first. The sketch is that of the project.
std::vector<Obstacle> obstaclesOf(const Project& project, const Sketch& sketch, std::size_t most);

} // namespace icr
