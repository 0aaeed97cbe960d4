#pragma once

#include "core/base/Random.h"
#include "core/learn/ClassifierSettings.h"
#include "core/model/Model.h"

#include <span>

namespace icr {

/// A split, or a leaf if `left` is 0. The root comes first, and the right child follows the left.
struct TreeNode {
    std::uint32_t left = 0;
    NodeId feature{};
    /// Whether the split sets one level of an unordered feature apart.
    bool byLevel = false;
    /// A split's cut or level; a leaf's probability of the favourable outcome.
    double value = 0;

    bool isLeaf() const { return left == 0; }
    bool sendsLeft(double x) const { return byLevel ? x == value : x <= value; }
    std::uint32_t childFor(double x) const { return left + (sendsLeft(x) ? 0 : 1); }
};

using DecisionTree = std::vector<TreeNode>;

/// The cut between two neighbouring values. It lies a hair above their middle, so that rounding
/// does not decide for a value that is just the middle.
inline double cutBetween(double low, double high)
{
    const double cut = low / 2 + high / 2 + (1e-7 * high - 1e-7 * low);
    return cut < high ? cut : low;
}

/// Grows one tree of a forest on its own bootstrap sample of the rows. With no features named, it
/// reads all.
DecisionTree growTree(const Model& model, std::span<const Values> rows,
                      const ForestSettings& settings, Seed seed,
                      std::span<const NodeId> features = {});

} // namespace icr
