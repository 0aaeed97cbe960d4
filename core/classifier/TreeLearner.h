#pragma once

#include "core/classifier/DecisionTree.h"
#include "core/model/Model.h"

#include <functional>
#include <span>

namespace icr {

/// A feature's values in bins of neighbouring ones.
struct BinnedFeature {
    /// A bin has at least so many rows, but each level without an order has its own.
    BinnedFeature(NodeId own, std::span<const double> values, bool unordered,
                  std::size_t fewestRows);

    NodeId node;
    bool byLevel;
    /// Of each bin.
    std::vector<double> lowest;
    std::vector<double> highest;
    std::vector<std::uint32_t> ofRow;

    bool sendsLeft(std::size_t row, std::size_t bin) const
    {
        return byLevel ? ofRow[row] == bin : ofRow[row] <= bin;
    }
};

std::vector<BinnedFeature> binFeatures(const Model& model, std::span<const Values> rows,
                                       std::span<const NodeId> features, std::size_t fewestRows);

/// Of the log-likelihood of some rows, were their prediction shifted. The second has its sign
/// turned.
struct Derivatives {
    double gradient = 0;
    double hessian = 0;
    std::size_t rows = 0;

    Derivatives operator+(const Derivatives& other) const
    {
        return {gradient + other.gradient, hessian + other.hessian, rows + other.rows};
    }
    Derivatives operator-(const Derivatives& part) const
    {
        return {gradient - part.gradient, hessian - part.hessian, rows - part.rows};
    }
    /// Newton's, with a ridge penalty.
    double step(double penalty) const { return gradient / (hessian + penalty); }
    double gain(double penalty) const { return gradient * step(penalty); }
};

struct SplitRules {

    /// What a split of these rows at this depth must be worth more than.
    std::function<double(const Derivatives& all, std::size_t depth)> leastWorth;
    /// Minus infinity rules the split out.
    std::function<double(const Derivatives& left, const Derivatives& right, std::size_t depth)>
        worth;
    /// The places of the features to try at this depth, in order. Without it, all are.
    std::function<std::span<const std::size_t>(std::size_t depth)> features;
    /// Features that cannot split the rows do not count.
    std::size_t mostFeatures = std::numeric_limits<std::size_t>::max();
    /// Whether a cut lies midway to the next bin that the node's rows have, and not to the next
    /// bin.
    bool centresCuts = false;
};

struct GrownTree {
    struct Node {
        Derivatives sum;
        std::span<std::uint32_t> rows;
        /// Of a split.
        const BinnedFeature* feature = nullptr;
        std::size_t bin = 0;
    };

    /// Its leaves have no values yet.
    DecisionTree tree;
    std::vector<Node> nodes;
};

/// Greedy recursive partitioning (CART; Breiman et al., 1984) on sums of gradients and Hessians by
/// bin, as in XGBoost (Chen and Guestrin, 2016). The forest, the boosted classifier and the check
/// of an equation differ only in their rules. The rows are reordered, so that each node's lie
/// together.
GrownTree growTree(std::span<const BinnedFeature> features, std::span<const Derivatives> ofRow,
                   std::span<std::uint32_t> rows, const SplitRules& rules);

} // namespace icr
