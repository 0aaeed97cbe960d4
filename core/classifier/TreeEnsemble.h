#pragma once

#include "core/classifier/DecisionTree.h"
#include "core/kernels/LaneRange.h"

namespace icr {

/// The sum of the leaves that many trees send an input to. Immutable.
class TreeEnsemble {
public:
    TreeEnsemble() = default;
    /// The trees' features are below the count, and children come after their parent.
    TreeEnsemble(std::vector<DecisionTree> trees, std::size_t inputCount);

    const std::vector<DecisionTree>& trees() const { return m_trees; }
    /// The sorted values at which the trees cut an input, without its splits by level.
    const std::vector<double>& cuts(NodeId input) const { return m_cuts[input]; }
    /// Of the deepest tree.
    std::size_t depth() const { return m_depth; }

    /// Always added up in the same order, so that it never depends on which inputs vary.
    Lanes sum(const PerNode<Lanes>& inputs, LaneBuffer out) const;

    /// Holds the sum for all inputs within the ranges. It adds the nodes that it reads to `work`.
    ValueRange range(const PerNode<ValueRange>& inputs, std::size_t& work) const;

    enum class End : std::uint8_t { Low, High };

    /// One end of the same, for each draw of a batch. No end of an input is NaN.
    Lanes bound(End end, const PerNode<LaneRange>& inputs, LaneBuffer out, std::size_t& work) const;

private:
    void listForks();
    Lanes sumByBins(const PerNode<Lanes>& inputs, LaneBuffer out) const;

    std::vector<DecisionTree> m_trees;
    PerNode<std::vector<double>> m_cuts;
    /// For each tree. Empty if the ensemble is too small to gain from bytes, or too large for them.
    std::vector<std::vector<ByteFork>> m_forks;
    std::vector<std::vector<double>> m_values;
    /// The share of all forks that read each input.
    PerNode<double> m_shares;
    std::size_t m_depth = 0;
};

} // namespace icr
