#pragma once

#include "core/base/Parallel.h"
#include "core/project/document/Project.h"
#include "core/recourse/actions/Context.h"

namespace icr {

/// The third from each end then cuts off 2.5%.
inline constexpr std::size_t posteriorDrawCount = 119;
inline constexpr std::size_t fewestPosteriorDraws = 40;

/// Whether an equation that improvement depends on was fitted from a table. If not, the model is
/// taken as given and there are no intervals.
bool hasPosterior(const Project& project, const Model& model);

/// The context with another model, which has the same variables first, and with noise of its own.
Context withModel(const Context& context, Model model, Seed seed);

/// Models that the project's table allows as well, from the posterior of each such equation. Fails
/// if it is cancelled.
[[nodiscard]] Result<std::vector<Context>> drawContexts(const Project& project,
                                                        const Context& context, Threads threads,
                                                        const std::stop_token& stop,
                                                        std::size_t count = posteriorDrawCount);

} // namespace icr
