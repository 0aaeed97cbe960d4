#pragma once

#include "core/base/Parallel.h"
#include "core/project/document/Project.h"
#include "core/recourse/actions/Context.h"
#include "core/recourse/confidence/PosteriorDraws.h"

#include <stop_token>

namespace icr {

/// The third from each end then cuts off 2.5%.
inline constexpr std::size_t posteriorDrawCount = 119;
inline constexpr std::size_t fewestPosteriorDraws = 40;

/// Whether an equation that improvement depends on was fitted from a table. If not, the model is
/// taken as given and there are no intervals.
bool hasPosterior(const Project& project, const Model& model);

/// The context with another model, which has the same variables first, and with noise of its own.
Context withModel(const Context& context, Model model, Seed seed);

class EquationSampler;

/// Of a variable that has a column. Fails if it is cancelled.
[[nodiscard]] Result<EquationSampler> samplerOf(const Project& project, const Model& model,
                                                NodeId node, const std::stop_token& stop);

/// As in `PosteriorDraws`, for the arrows into the sampler's variable.
std::map<Edge, double> testArrowsInto(NodeId node, const Model& model,
                                      const EquationSampler& sampler);

/// Models that the project's table allows as well, from the posterior of each such equation. Fails
/// if it is cancelled.
[[nodiscard]] Result<PosteriorDraws> drawPosterior(const Project& project, const Context& context,
                                                   Threads threads, const std::stop_token& stop,
                                                   std::size_t count = posteriorDrawCount);

} // namespace icr
