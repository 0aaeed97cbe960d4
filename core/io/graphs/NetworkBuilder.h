#pragma once

#include "core/io/graphs/ParsedGraph.h"

#include <span>

namespace icr {

/// The most probabilities of one node.
inline constexpr std::size_t mostTableEntries = 1'000'000;

/// Scales the chances to add up to 1. Returns false if more than rounding keeps them from it.
[[nodiscard]] bool normaliseChances(std::span<double> chances);

/// Collects the nodes and tables of a Bayesian network in any format, and checks them.
class NetworkBuilder {
public:
    [[nodiscard]] Result<void> addNode(std::string_view name, std::vector<std::string> states,
                                       std::string label = {}, std::optional<Point> position = {});

    /// For a node that is declared, as its parents are. It has no chances yet.
    [[nodiscard]] Result<NodeTable*> startTable(std::string_view name,
                                                std::span<const std::string> parents);

    const std::vector<std::string>& states(NodeId node) const { return m_tables[node].states; }
    /// The combinations of the parents' states.
    std::size_t rowCount(const NodeTable& table) const;

    /// Refuses a table that is missing or has the wrong size, and a row that does not add up to 1.
    [[nodiscard]] Result<ParsedGraph> finish() &&;

private:
    Result<NodeId> declared(std::string_view name) const;

    Diagram m_diagram;
    PerNode<NodeTable> m_tables;
    std::set<NodeId> m_started;
};

} // namespace icr
