#pragma once

#include "core/recourse/Recourse.h"

namespace icr {

/// In one sentence, why the recommendation for these options does not change a feature.
[[nodiscard]] Result<Diagnostic> whyNot(NodeId node, const Recommendation& recommendation,
                                        const Context& context, const Values& person,
                                        RecourseOptions options, const std::stop_token& stop = {});

/// Of each step in a number or a scale that has any, with the other steps as they are.
std::vector<Slack> slackOf(const Action& action, Method method, const Context& context,
                           const Values& person);

} // namespace icr
