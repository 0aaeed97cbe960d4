#pragma once

#include "core/base/Parallel.h"
#include "core/learn/EquationSampler.h"
#include "core/project/document/Project.h"
#include "core/recourse/Context.h"

namespace icr {

// Models beside a project's own that its table allows as well. Each function fails if it is
// cancelled.

/// The fitted variables that improvement depends on. A person's own values stand in for the
/// features without parents, and only the outcome's children tell about it. The members of a
/// category keep their equations.
std::vector<NodeId> nodesToRefit(const Project& project, const Model& model);

/// One for each of those. They live no longer than the project's table.
[[nodiscard]] Result<std::vector<EquationSampler>> samplersOf(const Project& project,
                                                              const Model& model, Threads threads,
                                                              const std::stop_token& stop);

/// Each is the context with another model. `equationsOf` gives that model's equation for each of
/// those variables.
[[nodiscard]] Result<std::vector<Context>>
contextsWith(const Project& project, const Context& context, std::size_t count, Threads threads,
             const std::stop_token& stop,
             const std::function<std::vector<std::string>(std::size_t)>& equationsOf);

/// From the posterior of each equation.
[[nodiscard]] Result<std::vector<Context>> drawContexts(const Project& project,
                                                        const Context& context, Threads threads,
                                                        const std::stop_token& stop);

} // namespace icr
