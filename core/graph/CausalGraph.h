#pragma once

#include "core/base/Result.h"
#include "core/graph/NodeId.h"

#include <optional>
#include <span>

namespace icr {

struct Edge {
    NodeId cause;
    NodeId effect;

    auto operator<=>(const Edge&) const = default;
};

/// How a variable stands to the outcome.
enum class CausalRole { Outcome, Cause, Effect, Other };

/// A directed graph of named variables that is acyclic at all times.
class CausalGraph {
public:
    /// Refuses an empty name and a name that is taken.
    [[nodiscard]] Result<NodeId> addNode(std::string name);

    /// Refuses an edge that would close a cycle, and spells the cycle out. A repeat is ignored.
    [[nodiscard]] Result<void> addEdge(Edge edge);

    /// The nodes of the cycle that the edge would close, from its effect round to its cause.
    /// Empty if there is none.
    std::vector<NodeId> cycleClosedBy(Edge edge) const;

    std::size_t size() const { return m_nodes.size(); }
    /// In the order they were added.
    const std::vector<NodeId>& nodes() const { return m_nodes; }
    std::vector<Edge> edges() const;
    const std::string& name(NodeId node) const { return m_names[node]; }
    std::optional<NodeId> find(std::string_view name) const;
    const std::vector<NodeId>& parents(NodeId node) const { return m_parents[node]; }
    const std::vector<NodeId>& children(NodeId node) const { return m_children[node]; }
    bool hasEdge(Edge edge) const;

    /// Every cause before its effects.
    std::vector<NodeId> topologicalOrder() const;
    /// Without the node itself.
    NodeSet ancestors(NodeId node) const;
    /// The nodes that a path of at least one edge leads to from any of the sources.
    NodeSet descendants(std::span<const NodeId> sources) const;
    PerNode<CausalRole> roles(NodeId outcome) const;

private:
    std::vector<NodeId> m_nodes;
    PerNode<std::string> m_names;
    PerNode<std::vector<NodeId>> m_parents;
    PerNode<std::vector<NodeId>> m_children;
};

/// For each node that a path of at least one step leads to, the node before it on a shortest one.
PerNode<std::optional<NodeId>> pathsFrom(NodeId start,
                                         const PerNode<std::vector<NodeId>>& neighbours);

} // namespace icr
