#pragma once

#include "core/model/ModelState.h"

namespace icr {

/// What one variable's equation expects, given its parents. For one thread. The model must outlive
/// it.
class Predictor {
public:
    Predictor(const Model& model, NodeId node);

    /// Takes the parents' values from a row that has them all.
    void load(const PerNode<const Column*>& columns, std::size_t row);
    void set(NodeId parent, double value) { m_state.set(parent, Lanes::of(value)); }

    /// The chance of each level or, for a number, just its mean. Valid until the next call.
    [[nodiscard]] Result<std::span<const double>> predict();

private:
    const Model& m_model;
    NodeId m_node;
    ModelState m_state;
    std::vector<double> m_draws;
    std::vector<double> m_room;
    std::vector<double> m_result;
};

} // namespace icr
