#include "core/graph/Adjustment.h"

#include <algorithm>

namespace icr {
namespace {

/// Those on a directed path from the cause to the effect, without the cause.
std::vector<NodeId> onCausalPaths(const CausalGraph& graph, Edge effect)
{
    const NodeSet below = graph.descendants({&effect.cause, 1});
    const NodeSet above = graph.ancestors(effect.effect);
    std::vector<NodeId> nodes = graph.nodes();
    std::erase_if(nodes, [&](NodeId node) {
        return !below[node] || !(above[node] || node == effect.effect);
    });
    return nodes;
}

NodeSet forbiddenToAdjust(const CausalGraph& graph, Edge effect)
{
    std::vector<NodeId> causal = onCausalPaths(graph, effect);
    NodeSet forbidden = graph.descendants(causal);
    causal.insert(causal.end(), {effect.cause, effect.effect});
    for (const NodeId node : causal) {
        forbidden[node] = true;
    }
    return forbidden;
}

} // namespace

// Without the first edge of each causal path, no open path may join the two. A walk that may turn
// round at an adjusted variable finds every open path (Shachter, 1998).
bool isAdjustmentSet(const CausalGraph& graph, Edge effect, std::span<const NodeId> adjusted)
{
    const NodeSet forbidden = forbiddenToAdjust(graph, effect);
    if (std::ranges::any_of(adjusted, [&](NodeId node) { return forbidden[node]; })) {
        return false;
    }
    const std::vector<NodeId> causal = onCausalPaths(graph, effect);
    const auto isCut = [&](Edge edge) {
        return edge.cause == effect.cause && std::ranges::count(causal, edge.effect) > 0;
    };
    struct Visit {
        NodeId node;
        bool fromParent = false;
    };
    std::array seen{NodeSet(graph.size()), NodeSet(graph.size())};
    for (std::vector<Visit> next{{effect.cause}}; !next.empty();) {
        const auto [node, fromParent] = next.back();
        next.pop_back();
        if (node == effect.effect) {
            return false;
        }
        if (seen[fromParent ? 1 : 0][node]) {
            continue;
        }
        seen[fromParent ? 1 : 0][node] = true;
        const bool isAdjusted = std::ranges::count(adjusted, node) > 0;
        for (const NodeId child : graph.children(node)) {
            if (!isAdjusted && !isCut({node, child})) {
                next.push_back({child, true});
            }
        }
        for (const NodeId parent : graph.parents(node)) {
            if (isAdjusted == fromParent && !isCut({parent, node})) {
                next.push_back({parent, false});
            }
        }
    }
    return true;
}

std::optional<std::vector<NodeId>> minimalAdjustment(const CausalGraph& graph, Edge effect,
                                                     std::span<const NodeId> unobserved)
{
    const NodeSet forbidden = forbiddenToAdjust(graph, effect);
    const NodeSet aboveCause = graph.ancestors(effect.cause);
    const NodeSet aboveEffect = graph.ancestors(effect.effect);
    // If any set will do, then all the allowed ancestors do.
    std::vector<NodeId> adjusted = graph.nodes();
    std::erase_if(adjusted, [&](NodeId node) {
        return forbidden[node] || !(aboveCause[node] || aboveEffect[node]) ||
               std::ranges::count(unobserved, node) > 0;
    });
    if (!isAdjustmentSet(graph, effect, adjusted)) {
        return std::nullopt;
    }
    for (const NodeId node : std::vector(adjusted)) {
        std::vector<NodeId> fewer = adjusted;
        std::erase(fewer, node);
        if (isAdjustmentSet(graph, effect, fewer)) {
            adjusted = std::move(fewer);
        }
    }
    return adjusted;
}

} // namespace icr
