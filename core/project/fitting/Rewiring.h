#pragma once

#include "core/graph/Diagram.h"
#include "core/project/document/Project.h"

#include <map>
#include <set>
#include <stop_token>

namespace icr {

/// Only the variables whose causes change.
using NewCauses = std::map<VariableId, std::set<VariableId>>;

/// The project itself if it has a table. Otherwise simulated people are its table, in which nothing
/// is hidden.
[[nodiscard]] Result<Project> withTable(Project project, const std::stop_token& stop);

/// These variables are fitted on their new causes: from the table or, without one, from people that
/// the project simulates. Fails if it is cancelled.
[[nodiscard]] Result<Project> rewire(const Project& project, const NewCauses& causes,
                                     const std::stop_token& stop);

/// The project with the arrows of a graph on its variables. One that the graph does not name has no
/// causes there. Hidden causes, formulas and one-hot sets keep their arrows.
[[nodiscard]] Result<Project> rewireTo(const Project& project, const Diagram& graph,
                                       const std::stop_token& stop);

/// An edited project with its outdated equations fitted again.
[[nodiscard]] Result<Project> refitOutdated(const Project& before, Project after,
                                            const std::stop_token& stop);

} // namespace icr
