#pragma once

#include "core/model/Model.h"

namespace icr {

/// A value that a variable is seen to have, or is given by an intervention.
struct Finding {
    enum class Kind : std::uint8_t { Observed, Set };

    NodeId node{};
    double value = 0;
    Kind kind = Kind::Observed;

    bool operator==(const Finding&) const = default;
};

/// Exact inference in a model whose variables all have levels (Zhang and Poole, 1994).
class VariableElimination {
public:
    /// None if a variable is a number, or if the tables would be too large.
    static std::optional<VariableElimination> of(const Model& model);

    /// The chance of each level together with what is observed, so they need not add up to 1.
    std::vector<double> joint(NodeId node, std::span<const Finding> findings) const;

private:
    /// A table in which the first variable's level changes fastest.
    struct Factor {
        std::vector<NodeId> nodes;
        std::vector<double> values;
    };

    bool findOrder();
    Factor sumOut(std::span<const Factor> factors, std::optional<NodeId> node) const;

    PerNode<std::size_t> m_levels;
    /// Each over its variable and then that one's parents.
    PerNode<Factor> m_tables;
    std::vector<NodeId> m_order;
};

} // namespace icr
