#pragma once

#include "core/project/document/Project.h"

namespace icr {

/// A project that runs on a Bayesian network's own tables, without a table of people. `favourable`
/// is a state of the outcome, or several with " or " between them.
[[nodiscard]] Result<Project> projectFromNetwork(const Diagram& network, NodeId outcome,
                                                 std::string_view favourable);

/// For each state of the node, whether it is among those.
[[nodiscard]] Result<std::vector<bool>> favourableStates(const Diagram& network, NodeId outcome,
                                                         std::string_view favourable);

} // namespace icr
