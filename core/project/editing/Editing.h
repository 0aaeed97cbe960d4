#pragma once

#include "core/project/editing/Sketch.h"
#include <functional>

// The edits of a project's model. Each takes a project that need not be valid and gives the edited
// one, or the reason for a refusal. An equation changes only where its variable gains or loses a
// parent, or a parent changes its name or kind.

namespace icr {

/// Higher than that of any variable.
VariableId nextVariableId(const Project& project);

/// The table's columns that no variable stands for.
std::vector<std::string> unusedColumns(const Project& project);

/// The project gives the same results without them, the ids and the table as it was before its
/// steps, which can then no longer be taken back.
Project withoutUnusedColumns(Project project);

/// Appends a variable without parents. It stands for the table's column of its name, if there is
/// one. With no name it takes the first unused column, or else the first free one of x1, x2, ...
[[nodiscard]] Result<Project> addVariable(Project project, std::optional<Point> position,
                                          std::string_view name = {});

/// For a variable that was just added: puts one that stands for the unused column in its place,
/// with the same position and causes.
[[nodiscard]] Result<Project> replaceByColumn(const Project& project, VariableId id,
                                              const std::string& column);

/// Their edges and constraints go with them. Their columns stay in the table.
Project removeVariables(Project project, const std::set<VariableId>& ids);

/// The equations, the outcome and the table's column follow. A variable without a column that takes
/// the name of an unused one comes to stand for it.
[[nodiscard]] Result<Project> renameVariable(Project project, VariableId id, std::string_view name);

/// Adds a default term to the effect's equation. Refuses an arrow that would close a cycle, and
/// spells the cycle out.
[[nodiscard]] Result<Project> addArrow(Project project, VariableId cause, VariableId effect);

Project removeEdge(Project project, const SketchEdge& edge);

/// Puts an arrow from `cause` to the edge's other end in the edge's place.
[[nodiscard]] Result<Project> directEdge(Project project, const SketchEdge& edge, VariableId cause);

/// From now on people are sampled from the equations, which count as typed.
Project dropTable(Project project);

/// For an id that the project lacks.
tl::unexpected<Error> noSuchVariable();

/// Gives the project a table of its own, in which this column is changed.
void changeColumn(Project& project, std::string_view name,
                  const std::function<void(Column&)>& change);

} // namespace icr
