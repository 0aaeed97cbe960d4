#pragma once

#include "core/project/editing/ArrowCurves.h"

#include <QString>

namespace icr::ui {

/// An action as a graph shows it. The arrows into a variable that is set are drawn as cut, and
/// whatever the action does not reach is drawn faint.
struct ActionOverlay {
    std::set<VariableId> set;
    std::set<VariableId> follows;

    bool touches(VariableId id) const { return set.contains(id) || follows.contains(id); }
};

struct GraphSelection {
    std::set<VariableId> variables;
    std::set<SketchEdge> edges;

    bool empty() const { return variables.empty() && edges.empty(); }
    bool operator==(const GraphSelection&) const = default;
};

/// All that is drawn over a sketch.
struct GraphMarks {
    ActionOverlay action;
    GraphSelection selected;
    GraphSelection hovered;
    /// Drawn in the colour of danger, as cycles always are.
    GraphSelection alarming;
    /// An arrow that has one shows its sign and strength.
    ArrowCurves curves;
};

} // namespace icr::ui
