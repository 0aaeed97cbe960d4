#pragma once

#include "core/doubt/OtherGraphs.h"
#include "core/recourse/Recourse.h"

namespace icr {

/// The cheapest action whose improvement reaches the first target under the project's graph and
/// under each of its rivals. It may change whatever is a cause in one of them. The plan's
/// confidence is the lowest of all, and its other figures are those under the project's own graph.
/// There is no proof. After a stop request it is the best found until then.
[[nodiscard]] Result<Recommendation> findRobustPlan(const Project& project, const Context& context,
                                                    OtherGraphs& graphs, const Values& person,
                                                    RecourseOptions options,
                                                    const std::stop_token& stop = {});

} // namespace icr
