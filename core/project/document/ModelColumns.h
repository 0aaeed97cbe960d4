#pragma once

#include "core/fit/MechanismFit.h"
#include "core/project/document/Project.h"

namespace icr {

/// The column of each of the model's variables. They live as long as the project's table. That of a
/// hidden one is null.
[[nodiscard]] Result<PerNode<const Column*>> columnsOf(const Project& project, const Model& model);

/// Of those that have one, in the order of the variables.
std::vector<const Column*> parentColumns(const PerNode<const Column*>& columns, const Model& model,
                                         NodeId node);

/// What a variable of the project is fitted with.
MechanismOptions fitOptionsOf(const Project& project, const Model& model, NodeId node,
                              const std::stop_token& stop);

/// Those and the variable's own.
std::vector<const Column*> columnsOfEquation(const PerNode<const Column*>& columns,
                                             const Model& model, NodeId node);

/// At most so many rows to take a plain mean over, from those that the variable's equation can be
/// fitted on. With weights they are `typicalRows`.
std::vector<std::size_t> rowsOfEquation(const PerNode<const Column*>& columns, const Model& model,
                                        NodeId node, std::size_t most,
                                        const Weighting& weighting = {});

/// The rows without a gap in any of the columns: all of them, or `most` chosen at random, in order.
std::vector<std::size_t> completeRows(std::span<const Column* const> columns, std::size_t most);

} // namespace icr
