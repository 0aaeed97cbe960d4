#pragma once

#include "core/graph/CausalGraph.h"
#include "core/model/Mechanism.h"
#include "core/model/Variable.h"

#include <memory>

namespace icr {

/// Turns a variable's parsed equation into its mechanism, looking its names up among the graph's
/// nodes. Refuses unknown names, and parameters that are wrong whatever the parents are.
[[nodiscard]] EquationResult<std::unique_ptr<Mechanism>>
compile(const Equation& equation, const VariableDefinition& variable, const CausalGraph& graph);

} // namespace icr
