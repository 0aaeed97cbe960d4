#pragma once

#include "core/expression/Equation.h"
#include "core/graph/CausalGraph.h"
#include "core/model/Mechanism.h"
#include "core/model/Model.h"
#include "core/model/Variable.h"

#include <memory>

namespace icr {

/// Turns a variable's parsed equation into its mechanism, looking its names up among the graph's
/// nodes. Refuses unknown names, and parameters that are wrong whatever the parents are.
[[nodiscard]] EquationResult<std::unique_ptr<Mechanism>>
compile(const Equation& equation, const VariableDefinition& variable, const CausalGraph& graph);

/// The same for an expression without noise, which is the program's one output.
[[nodiscard]] EquationResult<Program> compileFormula(const Expression& formula,
                                                     const CausalGraph& graph);

struct Model::Replacement {
    NodeId node;
    Expression equation;
};

} // namespace icr
