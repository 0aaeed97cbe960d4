#pragma once

#include "core/model/ModelState.h"

namespace icr {

/// Runs a long equation once for each combination of its parents' values, where these are a few
/// whole numbers across a batch, as counts and levels are after an action. For one thread.
class Tabulation {
public:
    /// The model must outlive it.
    explicit Tabulation(const Model& model) : m_model(model), m_nodes(model.size()) {}

    /// As `ModelState::parameters`, which nothing else may call on this state.
    [[nodiscard]] Result<Parameters> parameters(NodeId node, ModelState& state, std::size_t count);
    /// To be called whenever the variable gets a new column.
    void forget(NodeId node) { m_nodes[node].isCoded = false; }

private:
    struct Node {
        bool isCoded = false;
        /// How many whole numbers its column spans, or 0 if that is too many.
        std::size_t span = 0;
        /// Its value is `origin` plus the lane's code, which is at least `lowest`.
        double origin = 0;
        std::uint8_t lowest = 0;
        std::vector<std::uint8_t> codes;
        /// Of its own equation: the parents' ranges in the last table, its cells, and its results.
        std::vector<double> ranges;
        std::vector<double> cells;
        Parameters table;
        std::vector<Lanes> parameters;
        std::vector<double> columns;
    };

    const Node& coded(NodeId node, Lanes values, std::size_t count);
    /// Finds the parents that vary. Returns their combinations, or 0 if there are too many.
    std::size_t countCells(NodeId node, const ModelState& state, std::size_t count);
    Result<Parameters> runCells(NodeId node, ModelState& state, std::size_t cells);
    Parameters lookUp(NodeId node, Parameters table, std::size_t count);

    const Model& m_model;
    PerNode<Node> m_nodes;
    std::vector<std::pair<NodeId, Lanes>> m_varying;
    std::vector<double> m_ranges;
};

} // namespace icr
