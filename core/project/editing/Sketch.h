#pragma once

#include "core/expression/Equation.h"
#include "core/project/document/Project.h"

namespace icr {

struct SketchNode {
    VariableId id{};
    std::string name;
    std::string label;
    ValueKind kind = ValueKind::Continuous;
    /// Other while there is no outcome. On a cycle through the outcome, Cause.
    CausalRole role = CausalRole::Other;
    bool locked = false;
    bool latent = false;
    std::optional<Point> position;
    /// The first thing that is wrong with its equation.
    std::optional<EquationError> error;
    /// What a drawing writes for it. Empty if it has only its name.
    std::string caption;
    /// Of a binary variable: the level that its arrows speak of, unless that goes without saying.
    std::string level;
};

struct SketchEdge {
    VariableId from{};
    VariableId to{};
    EdgeType type = EdgeType::Directed;

    auto operator<=>(const SketchEdge&) const = default;
};

/// The graph of a project that need not be valid. Its arrows are the names in the equations, even
/// where an equation does not parse or the arrows form a cycle.
class Sketch {
public:
    Sketch() = default;
    explicit Sketch(const Project& project);

    /// In the order of the project's variables.
    const std::vector<SketchNode>& nodes() const { return m_nodes; }
    /// The arrows, and then the unresolved edges.
    const std::vector<SketchEdge>& edges() const { return m_edges; }
    /// Null if there is none.
    const SketchNode* find(VariableId id) const;
    /// The place of a node that exists.
    NodeId nodeOf(VariableId id) const { return m_places.at(id); }
    bool contains(const SketchEdge& edge) const;

    /// The arrows that lie on some cycle.
    const std::set<SketchEdge>& cyclicEdges() const { return m_cyclicEdges; }
    /// The arrows of a shortest cycle through this one, which comes first. None if there is no such
    /// cycle. The arrow need not exist yet; `ignored` is taken to be absent.
    std::vector<SketchEdge> cycleThrough(const SketchEdge& arrow,
                                         const std::optional<SketchEdge>& ignored = {}) const;
    /// Such as `"a" → "b" → "a"`.
    std::string toString(const std::vector<SketchEdge>& path) const;
    std::size_t ancestorCount(VariableId id) const;

private:
    void addEdges(const Project& project);
    void assignRoles(NodeId outcome);

    std::vector<SketchNode> m_nodes;
    std::vector<SketchEdge> m_edges;
    std::set<SketchEdge> m_cyclicEdges;
    std::map<VariableId, NodeId> m_places;
    PerNode<std::vector<NodeId>> m_parents;
    PerNode<std::vector<NodeId>> m_children;
};

} // namespace icr
