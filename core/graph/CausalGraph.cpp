#include "core/graph/CausalGraph.h"

#include <algorithm>

namespace icr {
namespace {

NodeSet reachable(const PerNode<std::vector<NodeId>>& neighbours, std::span<const NodeId> sources)
{
    NodeSet reached(neighbours.size(), false);
    std::vector<NodeId> open(sources.begin(), sources.end());
    while (!open.empty()) {
        const NodeId node = open.back();
        open.pop_back();
        for (const NodeId next : neighbours[node]) {
            if (!reached[next]) {
                reached[next] = true;
                open.push_back(next);
            }
        }
    }
    return reached;
}

} // namespace

PerNode<std::optional<NodeId>> pathsFrom(NodeId start,
                                         const PerNode<std::vector<NodeId>>& neighbours)
{
    PerNode<std::optional<NodeId>> before(neighbours.size());
    std::vector<NodeId> queue{start};
    for (std::size_t at = 0; at < queue.size(); ++at) {
        for (const NodeId next : neighbours[queue[at]]) {
            if (!before[next]) {
                before[next] = queue[at];
                queue.push_back(next);
            }
        }
    }
    return before;
}

Result<NodeId> CausalGraph::addNode(std::string name)
{
    if (name.empty()) {
        return fail("variable {} has no name", size() + 1);
    }
    if (find(name)) {
        return fail("two variables are called \"{}\"", name);
    }
    m_nodes.push_back(nodeAt(size()));
    m_names.append(std::move(name));
    m_parents.append({});
    m_children.append({});
    return m_nodes.back();
}

Result<void> CausalGraph::addEdge(Edge edge)
{
    if (hasEdge(edge)) {
        return {};
    }
    if (const std::vector<NodeId> cycle = cycleClosedBy(edge); !cycle.empty()) {
        std::string path;
        for (const NodeId node : cycle) {
            path += fmt::format("\"{}\" -> ", name(node));
        }
        return fail("{}\"{}\" is a cycle, and a causal graph may have none", path,
                    name(edge.effect));
    }
    m_parents[edge.effect].push_back(edge.cause);
    m_children[edge.cause].push_back(edge.effect);
    return {};
}

std::vector<NodeId> CausalGraph::cycleClosedBy(Edge edge) const
{
    // Breadth first from the cause up through its parents, so that the cycle is a shortest one.
    const auto towardCause = pathsFrom(edge.cause, m_parents);
    std::vector<NodeId> cycle{edge.effect};
    while (cycle.back() != edge.cause) {
        const std::optional<NodeId> next = towardCause[cycle.back()];
        if (!next) {
            return {};
        }
        cycle.push_back(*next);
    }
    return cycle;
}

std::vector<Edge> CausalGraph::edges() const
{
    std::vector<Edge> all;
    for (const NodeId effect : m_nodes) {
        for (const NodeId cause : parents(effect)) {
            all.push_back({cause, effect});
        }
    }
    return all;
}

std::optional<NodeId> CausalGraph::find(std::string_view name) const
{
    const auto found = std::find(m_names.begin(), m_names.end(), name);
    if (found == m_names.end()) {
        return std::nullopt;
    }
    return nodeAt(static_cast<std::size_t>(found - m_names.begin()));
}

bool CausalGraph::hasEdge(Edge edge) const
{
    return std::ranges::count(parents(edge.effect), edge.cause) > 0;
}

std::vector<NodeId> CausalGraph::topologicalOrder() const
{
    PerNode<std::size_t> waitingFor(size());
    std::vector<NodeId> order;
    for (const NodeId node : m_nodes) {
        waitingFor[node] = parents(node).size();
        if (waitingFor[node] == 0) {
            order.push_back(node);
        }
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const NodeId child : children(order[next])) {
            if (--waitingFor[child] == 0) {
                order.push_back(child);
            }
        }
    }
    return order;
}

NodeSet CausalGraph::ancestors(NodeId node) const
{
    return reachable(m_parents, {&node, 1});
}

NodeSet CausalGraph::descendants(std::span<const NodeId> sources) const
{
    return reachable(m_children, sources);
}

PerNode<CausalRole> CausalGraph::roles(NodeId outcome) const
{
    const NodeSet causes = ancestors(outcome);
    const NodeSet effects = descendants({&outcome, 1});
    PerNode<CausalRole> result(size(), CausalRole::Other);
    for (const NodeId node : m_nodes) {
        if (causes[node]) {
            result[node] = CausalRole::Cause;
        } else if (effects[node]) {
            result[node] = CausalRole::Effect;
        }
    }
    result[outcome] = CausalRole::Outcome;
    return result;
}

} // namespace icr
