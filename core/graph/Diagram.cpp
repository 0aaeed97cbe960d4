#include "core/graph/Diagram.h"

#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fmt/ranges.h>

namespace icr {
namespace {

/// The first few edges of the given types, spelled out; empty if there are none.
std::string listEdges(const Diagram& diagram, std::initializer_list<EdgeType> types)
{
    constexpr std::size_t mostShown = 5;
    std::vector<std::string> shown;
    std::size_t count = 0;
    for (const DiagramEdge& edge : diagram.edges()) {
        if (std::ranges::count(types, edge.type) > 0 && ++count <= mostShown) {
            shown.push_back(fmt::format("{} {} {}", quote(diagram.name(edge.from)),
                                        edgeSymbol(edge.type), quote(diagram.name(edge.to))));
        }
    }
    return fmt::format("{}{}", fmt::join(shown, ", "),
                       count > mostShown ? fmt::format(" and {} more", count - mostShown) : "");
}

} // namespace

std::string_view edgeSymbol(EdgeType type)
{
    constexpr std::array symbols{"->", "<->", "--", "o->", "o-o"};
    return symbols[static_cast<std::size_t>(type)];
}

Result<NodeId> Diagram::addNode(std::string_view name)
{
    name = trim(name);
    if (const std::optional<NodeId> known = find(name)) {
        return *known;
    }
    if (name.empty()) {
        return fail("a node has no name");
    }
    if (name.size() > longestName) {
        return fail("the name {} is longer than {} bytes", quote(name), longestName);
    }
    if (m_nodes.size() == mostNodes) {
        return fail("the graph has more than {} nodes", mostNodes);
    }
    m_nodes.push_back({.name = std::string(name)});
    return m_ids.emplace(name, nodeAt(m_nodes.size() - 1)).first->second;
}

Result<void> Diagram::addEdge(DiagramEdge edge)
{
    const bool symmetric = edge.type != EdgeType::Directed && edge.type != EdgeType::PartlyDirected;
    if (m_knownEdges.contains(edge) ||
        (symmetric && m_knownEdges.contains({edge.to, edge.from, edge.type}))) {
        return {};
    }
    if (m_edges.size() == mostEdges) {
        return fail("the graph has more than {} edges", mostEdges);
    }
    m_knownEdges.insert(edge);
    m_edges.push_back(edge);
    return {};
}

std::optional<NodeId> Diagram::find(std::string_view name) const
{
    const auto found = m_ids.find(name);
    return found == m_ids.end() ? std::nullopt : std::optional(found->second);
}

std::optional<NodeId> Diagram::outcome() const
{
    if (std::ranges::count_if(m_nodes, &DiagramNode::outcome) != 1) {
        return std::nullopt;
    }
    return find(std::ranges::find_if(m_nodes, &DiagramNode::outcome)->name);
}

std::vector<NodeId> Diagram::isolatedNodes() const
{
    NodeSet connected(m_nodes.size(), false);
    for (const DiagramEdge& edge : m_edges) {
        connected[edge.from] = true;
        connected[edge.to] = true;
    }
    std::vector<NodeId> isolated;
    for (std::size_t index = 0; index < m_nodes.size(); ++index) {
        if (!connected[nodeAt(index)]) {
            isolated.push_back(nodeAt(index));
        }
    }
    return isolated;
}

std::vector<NodeId> Diagram::latentNodes() const
{
    std::vector<NodeId> latent;
    for (std::size_t index = 0; index < m_nodes.size(); ++index) {
        if (m_nodes[index].latent) {
            latent.push_back(nodeAt(index));
        }
    }
    return latent;
}

std::vector<DiagramEdge> Diagram::nonDirectedEdges() const
{
    std::vector<DiagramEdge> edges = m_edges;
    std::erase_if(edges, [](const DiagramEdge& edge) { return edge.type == EdgeType::Directed; });
    return edges;
}

std::vector<NodeId> Diagram::findCycle() const
{
    CausalGraph graph;
    for (const DiagramNode& node : m_nodes) {
        [[maybe_unused]] const auto added = graph.addNode(node.name);
    }
    for (const DiagramEdge& edge : m_edges) {
        if (edge.type == EdgeType::Directed && !graph.addEdge({edge.from, edge.to})) {
            return graph.cycleClosedBy({edge.from, edge.to});
        }
    }
    return {};
}

std::vector<std::string> obstacles(const Diagram& diagram)
{
    const auto namesOf = [&](const std::vector<NodeId>& nodes) {
        std::vector<std::string> names(nodes.size());
        std::ranges::transform(nodes, names.begin(), [&](NodeId id) { return diagram.name(id); });
        return names;
    };
    std::vector<std::string> found;
    if (const std::vector<std::string> cycle = namesOf(diagram.findCycle()); !cycle.empty()) {
        found.push_back(fmt::format(R"("{}" -> "{}" is a cycle, and a causal graph may have none)",
                                    fmt::join(cycle, R"(" -> ")"), cycle.front()));
    }
    if (const std::string edges = listEdges(diagram, {EdgeType::Bidirected}); !edges.empty()) {
        found.push_back(
            fmt::format("ICR assumes no hidden common causes that it is not told of, so suppose "
                        "the strength of, replace or remove each bidirected edge ({})",
                        edges));
    }
    if (const std::string edges = listEdges(diagram, {EdgeType::Undirected}); !edges.empty()) {
        found.push_back(fmt::format("ICR must know which variable is the cause, so give each "
                                    "undirected edge a direction or remove it ({})",
                                    edges));
    }
    if (const std::string edges =
            listEdges(diagram, {EdgeType::PartlyDirected, EdgeType::Nondirected});
        !edges.empty()) {
        found.push_back(fmt::format("ICR assumes no hidden common causes, which a circle mark "
                                    "leaves open, so direct or remove each such edge ({})",
                                    edges));
    }
    if (const std::vector<std::string> latent = namesOf(diagram.latentNodes()); !latent.empty()) {
        found.push_back(
            fmt::format("a graph alone does not say how strong hidden common causes are, so "
                        "suppose the strength of, unmark or remove each latent node ({})",
                        quoteList(latent)));
    }
    return found;
}

Result<CausalGraph> toCausalGraph(const Diagram& diagram)
{
    if (const std::vector<std::string> found = obstacles(diagram); !found.empty()) {
        return fail("{}", fmt::join(found, "; "));
    }
    CausalGraph graph;
    for (const DiagramNode& node : diagram.nodes()) {
        ICR_TRY(graph.addNode(node.name));
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        ICR_TRY(graph.addEdge({edge.from, edge.to}));
    }
    return graph;
}

} // namespace icr
