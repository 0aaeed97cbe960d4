#pragma once

#include "core/fit/Matrix.h"
#include "core/model/ModelState.h"

namespace icr {

/// What one variable's equation says about many rows of a table, a batch at a time. For one thread.
/// The model and the columns must outlive it.
class RowPredictor {
public:
    /// The rows have a value for each of the variable's parents. A hidden one is 0.
    RowPredictor(const Model& model, NodeId node, const PerNode<const Column*>& columns,
                 std::span<const std::size_t> rows);

    /// With a row for each of them: the chance of each level or, for a number, just its mean. A
    /// parent may be held at one value.
    [[nodiscard]] Result<Matrix> expected(std::optional<Change> held = std::nullopt);

    /// Of a number that each row has: values that rise with the row's noise, and have one
    /// distribution in all rows if the equation is right. Where a range of noise gives the number,
    /// one is drawn from it.
    [[nodiscard]] Result<std::vector<double>> noise(Seed seed);

private:
    Result<Parameters> parametersFrom(std::size_t first, std::size_t count,
                                      std::optional<Change> held);

    const Model& m_model;
    NodeId m_node;
    ModelState m_state;
    std::size_t m_count;
    std::vector<std::vector<double>> m_parents;
    std::vector<double> m_values;
};

} // namespace icr
