#pragma once

#include "core/graph/NodeId.h"

#include <vector>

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

} // namespace icr
