#pragma once

#include "core/recourse/Recourse.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/search/Nsga2.h"

namespace icr {

/// A generation of NSGA-II in terms of actions, costs and confidences.
SearchProgress progressOf(const Generation& generation, std::size_t evaluations,
                          const ActionSpace& space);

} // namespace icr
