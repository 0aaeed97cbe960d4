#pragma once

#include "core/data/Table.h"
#include "core/graph/CausalGraph.h"
#include "core/model/Variable.h"

#include <algorithm>
#include <memory>

namespace icr {

class Mechanism;
struct Moderation;

inline constexpr std::size_t maxVariables = 1000;
/// Each multiplies the work of every forecast.
inline constexpr std::size_t maxHidden = 4;

/// One person: a number or level code for each variable. Where the outcome is unobserved, its
/// entry is ignored. A feature that is missing is a `gap`.
using Values = PerNode<double>;

/// A gap is the same as a gap.
inline bool isSamePerson(const Values& a, const Values& b)
{
    return std::ranges::equal(a, b, isSameNumber);
}

/// do(node = value).
struct Change {
    NodeId node;
    double value = 0;

    bool operator==(const Change&) const = default;
};

/// Changes to features, each at most once. A feature that keeps its value is not listed.
using Action = std::vector<Change>;

/// A structural causal model with a binary outcome, of which 1 is favourable. It is immutable, and
/// copies share their mechanisms. Nodes are numbered as the variables were given.
class Model {
public:
    [[nodiscard]] static Result<Model> build(std::vector<VariableDefinition> variables,
                                             std::string_view outcome);
    /// With variables that nobody can see or change. They have no causes.
    [[nodiscard]] static Result<Model> build(std::vector<VariableDefinition> variables,
                                             std::string_view outcome,
                                             std::span<const std::string> hidden);

    /// See `Compiler.h`.
    struct Replacement;
    /// With other equations, each of which names the same parents and gives the same levels. The
    /// other mechanisms are shared, and each definition keeps its text.
    [[nodiscard]] Result<Model> withEquations(std::vector<Replacement> replacements) const;

    const CausalGraph& graph() const { return m_graph; }
    std::size_t size() const { return m_graph.size(); }
    NodeId outcome() const { return m_outcome; }
    /// Every variable but the outcome and the hidden ones.
    const std::vector<NodeId>& features() const { return m_features; }
    /// Their entries in a person's values are ignored.
    const std::vector<NodeId>& hidden() const { return m_hidden; }
    bool isHidden(NodeId node) const { return std::ranges::count(m_hidden, node) > 0; }
    bool hasHiddenCause(NodeId node) const
    {
        return std::ranges::any_of(m_hidden, [&](NodeId cause) {
            return m_graph.hasEdge({cause, node});
        });
    }
    /// Causes before effects, and the outcome after everything that does not depend on it.
    const std::vector<NodeId>& order() const { return m_order; }

    const std::string& name(NodeId node) const { return m_graph.name(node); }
    const VariableDefinition& definition(NodeId node) const { return m_variables[node]; }
    const Mechanism& mechanism(NodeId node) const { return *m_mechanisms[node]; }
    /// Null unless the outcome's mechanism allows for a variance.
    const Moderation* moderation() const { return m_moderation.get(); }
    CausalRole role(NodeId node) const { return m_roles[node]; }
    /// All members of the node's category. Empty if it has none.
    const std::vector<NodeId>& category(NodeId node) const { return m_categories[node]; }
    /// The features that are formulas of others, causes first.
    const std::vector<NodeId>& computed() const { return m_computed; }

    ValueKind kind(NodeId node) const;
    /// A name for each level, its code if it was given none. Empty for a numeric variable.
    const std::vector<std::string>& levels(NodeId node) const { return m_variables[node].levels; }
    /// For a variable with levels, their codes.
    const Domain& domain(NodeId node) const { return m_variables[node].domain; }

    /// The level's name, or the number to that many significant digits. Empty for a gap.
    std::string format(NodeId node, double value, int digits = 12) const;
    /// Refuses a value that is not finite, not a level, or outside the domain's range.
    [[nodiscard]] Result<void> checkValue(NodeId node, double value) const;

private:
    Model() = default;
    Result<void> addMechanism(NodeId node);
    void findLinks();
    void moderateOutcome();

    CausalGraph m_graph;
    PerNode<VariableDefinition> m_variables;
    PerNode<std::shared_ptr<const Mechanism>> m_mechanisms;
    PerNode<CausalRole> m_roles;
    std::vector<NodeId> m_features;
    std::vector<NodeId> m_hidden;
    std::vector<NodeId> m_order;
    NodeId m_outcome{};
    PerNode<std::vector<NodeId>> m_categories;
    std::vector<NodeId> m_computed;
    std::shared_ptr<const Moderation> m_moderation;
};

} // namespace icr
