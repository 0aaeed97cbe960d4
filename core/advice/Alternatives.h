#pragma once

#include "core/recourse/Recourse.h"

namespace icr {

/// Up to `most` plans that reach the first target, each on another set of variables, by rising
/// cost. Each is the cheapest that does without some variable of every plan before it, so none
/// merely adds to an earlier one. There are none if no action is needed.
[[nodiscard]] Result<std::vector<Plan>>
findAlternatives(const Context& context, const Values& person, RecourseOptions options,
                 const Criterion& criterion, std::size_t most, const std::stop_token& stop = {});

} // namespace icr
