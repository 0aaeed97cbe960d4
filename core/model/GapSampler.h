#pragma once

#include "core/base/Random.h"
#include "core/model/Model.h"

#include <stop_token>

namespace icr {

/// Draws the missing values of many rows from what a model and the rest of each row leave possible.
///
/// Each row is a chain of Metropolis within Gibbs. A move draws one gap again, with the gaps that
/// follow from it, and is judged by the likelihood of the known values that it reaches. So a
/// formula or a category that is missing together with its inputs moves with them.
class GapSampler {
public:
    /// With a column for each variable. Each gap starts from a draw given its causes.
    GapSampler(const Model& model, PerNode<std::vector<double>> columns, Seed seed);

    /// Goes on until each gap has moved about so many times. The model has the graph of the first,
    /// and may have other equations.
    void advance(const Model& model, double moves, const std::stop_token& stop = {});

    /// Moves the gaps that all rows share at once, which leads from one explanation of the known
    /// values to a wholly different one. Follow it with `advance`.
    void leap(const Model& model, double moves);

    /// For rows that are all one person: moves each missing number by the differences between other
    /// rows (ter Braak, 2006). That reaches values which their causes alone would seldom give.
    void wander(const Model& model, int moves);

    /// Without gaps.
    const std::vector<double>& column(NodeId node) const { return m_columns[node]; }
    /// Whether it was a gap that some known value of its row follows from.
    bool isInformed(NodeId node, std::size_t row) const
    {
        return m_cells[node][row] == Cell::Informed;
    }

private:
    enum class Cell : std::uint8_t { Known, Informed, Uninformed, NotApplicable };
    class Batch;

    std::vector<std::size_t> rowsWith(NodeId node, bool informed, bool uninformed) const;
    /// Given their causes alone.
    void drawForward(const Model& model, bool informedToo);
    Random streamFor(const Model& model, NodeId node) const;

    PerNode<std::vector<double>> m_columns;
    PerNode<std::vector<Cell>> m_cells;
    Seed m_seed;
};

} // namespace icr
