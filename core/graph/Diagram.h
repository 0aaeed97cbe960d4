#pragma once

#include "core/graph/CausalGraph.h"

#include <map>
#include <set>

namespace icr {

/// A place on a drawing of a graph. y grows downward.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

enum class EdgeType {
    /// `->`
    Directed,
    /// `<->`: a hidden common cause.
    Bidirected,
    /// `--`: a direct cause, in a direction that is not known.
    Undirected,
    /// `o->`: `to` does not cause `from`.
    PartlyDirected,
    /// `o-o`: nothing is known about either end.
    Nondirected,
};

/// `->`, `<->`, `--`, `o->` or `o-o`.
std::string_view edgeSymbol(EdgeType type);

struct DiagramNode {
    std::string name;
    /// On a scale that is the file's own.
    std::optional<Point> position;
    bool outcome = false;
    bool latent = false;

    bool operator==(const DiagramNode&) const = default;
};

struct DiagramEdge {
    NodeId from;
    NodeId to;
    EdgeType type = EdgeType::Directed;

    auto operator<=>(const DiagramEdge&) const = default;
};

/// DAGitty's marks for the question that a graph is drawn for.
enum class StudyMark { Exposure, Adjusted };

/// What a Bayesian network says about one node.
struct NodeTable {
    std::string label;
    std::vector<std::string> states;
    std::vector<NodeId> parents;
    /// The chance of each state for each combination of the parents' states. The state varies
    /// fastest, and then the last parent.
    std::vector<double> chances;
};

/// A graph as a file holds it, with whatever would keep it from being run.
class Diagram {
public:
    static constexpr std::size_t mostNodes = 1000;
    static constexpr std::size_t mostEdges = 20'000;
    static constexpr std::size_t longestName = 500;

    /// The node with this name, once trimmed; it is added if there is none.
    [[nodiscard]] Result<NodeId> addNode(std::string_view name);
    /// A repeat is ignored, and so is the mirror image of an edge whose ends are alike.
    [[nodiscard]] Result<void> addEdge(DiagramEdge edge);

    void setPosition(NodeId node, Point position) { m_nodes[indexOf(node)].position = position; }
    void markOutcome(NodeId node) { m_nodes[indexOf(node)].outcome = true; }
    void markLatent(NodeId node) { m_nodes[indexOf(node)].latent = true; }

    void mark(NodeId node, StudyMark mark) { m_marks.emplace(node, mark); }
    bool has(NodeId node, StudyMark mark) const { return m_marks.contains({node, mark}); }
    void setTables(PerNode<NodeTable> tables) { m_tables = std::move(tables); }
    /// Empty unless it is a Bayesian network.
    const PerNode<NodeTable>& tables() const { return m_tables; }

    /// In the order of their ids.
    const std::vector<DiagramNode>& nodes() const { return m_nodes; }
    const std::vector<DiagramEdge>& edges() const { return m_edges; }
    const std::string& name(NodeId node) const { return m_nodes[indexOf(node)].name; }
    std::optional<NodeId> find(std::string_view name) const;
    /// The node marked as the outcome, if exactly one is.
    std::optional<NodeId> outcome() const;

    std::vector<NodeId> isolatedNodes() const;
    std::vector<NodeId> latentNodes() const;
    std::vector<DiagramEdge> nonDirectedEdges() const;
    /// The nodes along one cycle of directed edges, or none if there is no cycle.
    std::vector<NodeId> findCycle() const;

private:
    std::vector<DiagramNode> m_nodes;
    std::vector<DiagramEdge> m_edges;
    std::map<std::string, NodeId, std::less<>> m_ids;
    std::set<DiagramEdge> m_knownEdges;
    std::set<std::pair<NodeId, StudyMark>> m_marks;
    PerNode<NodeTable> m_tables;
};

/// Why the diagram cannot be run: one sentence for each kind of obstacle that it has.
std::vector<std::string> obstacles(const Diagram& diagram);

/// Nodes keep their ids. Refuses a diagram that has obstacles, and gives all of them.
[[nodiscard]] Result<CausalGraph> toCausalGraph(const Diagram& diagram);

} // namespace icr
