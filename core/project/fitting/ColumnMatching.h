#pragma once

#include "core/project/fitting/FitProject.h"

namespace icr {

struct NodeMatch {
    /// The index in the table.
    std::optional<std::size_t> column;
    /// For a node without one: a free column with a similar name.
    std::optional<std::size_t> likely;
};

/// Pairs nodes with columns by name, regardless of case, unless `given` says otherwise. Refuses
/// two nodes for one column, and a given name that does not exist.
[[nodiscard]] Result<PerNode<NodeMatch>> matchNodes(const TextTable& table, const Diagram& diagram,
                                                    std::span<const NodeColumn> given = {});

[[nodiscard]] Result<NodeId> nodeCalled(const Diagram& diagram, std::string_view name);

/// An error suggests the likely name.
[[nodiscard]] Result<std::size_t> columnCalled(const TextTable& table, std::string_view name);

} // namespace icr
