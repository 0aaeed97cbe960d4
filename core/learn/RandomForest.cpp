#include "core/learn/RandomForest.h"

#include "core/model/Kernels.h"

namespace icr {
namespace {

/// A pass over a column costs about as much as walking a lane or two down a deep tree.
constexpr std::size_t mostForks = 256;

double bestLeafWithin(const DecisionTree& tree, const TreeNode& node,
                      const PerNode<ValueRange>& features, std::size_t& work)
{
    ++work;
    if (node.isLeaf()) {
        return node.value;
    }
    const ValueRange own = features[node.feature];
    const bool left = node.byLevel ? own.contains(node.value) : own.low <= node.value;
    const bool right = node.byLevel ? !(left && own.isPoint()) : own.high > node.value;
    return std::max(left ? bestLeafWithin(tree, tree[node.left], features, work) : 0,
                    right ? bestLeafWithin(tree, tree[node.left + 1], features, work) : 0);
}

/// `bestLeafWithin` for a batch. Once it has taken too much work, all that is left counts as 1.
struct RangeWalk {
    static constexpr std::size_t mostWork = 100'000;

    const PerNode<LaneRange>& features;
    std::size_t work = 1;

    Lanes bestLeaves(const DecisionTree& tree, const TreeNode& node, LaneBuffer out)
    {
        if (node.isLeaf() || ++work > mostWork) {
            return Lanes::of(node.isLeaf() ? node.value : 1);
        }
        const LaneRange own = features[node.feature];
        if (!own.varies()) {
            const bool goesLeft = node.sendsLeft(own.low.constant);
            if (own.isPoint() || (!node.byLevel && goesLeft == node.sendsLeft(own.high.constant))) {
                return bestLeaves(tree, tree[node.left + (goesLeft ? 0 : 1)], out);
            }
        }
        Scratch leftRoom;
        Scratch rightRoom;
        const Lanes left = bestLeaves(tree, tree[node.left], leftRoom.first(out.count));
        const Lanes right = bestLeaves(tree, tree[node.left + 1], rightRoom.first(out.count));
        work += own.varies() || left.varies() || right.varies() ? columnWork : 0;
        const auto leavesAt = [&](Lanes end, LaneBuffer into) {
            return end.varies() ? choose({end.column, node.value, node.byLevel}, left, right, into)
                   : node.sendsLeft(end.constant) ? left
                                                  : right;
        };
        if (own.isPoint()) {
            return leavesAt(own.low, out);
        }
        if (node.byLevel) {
            return compute(Operation::Max, left, right, out);
        }
        // A range reaches the sides that its two ends go to.
        Scratch highRoom;
        return compute(Operation::Max, leavesAt(own.low, out),
                       leavesAt(own.high, highRoom.first(out.count)), out);
    }
};

/// Sends a batch down one tree. A split on a feature that is the same in all lanes is simply taken.
struct BatchWalk {
    const DecisionTree& tree;
    const PerNode<Lanes>& features;

    Lanes leaves(LaneBuffer out) const
    {
        const TreeNode& top = nextFork(0);
        if (top.isLeaf() || tree.size() <= 2 * mostForks || forksFrom(top, mostForks) < mostForks) {
            return leavesFrom(top, out);
        }
        return out.fill(true, [&](std::size_t lane) {
            const TreeNode* node = &top;
            while (!node->isLeaf()) {
                node = &tree[node->childFor(features[node->feature][lane])];
            }
            return node->value;
        });
    }

    const TreeNode& nextFork(std::uint32_t at) const
    {
        while (!tree[at].isLeaf() && !features[tree[at].feature].varies()) {
            at = tree[at].childFor(features[tree[at].feature].constant);
        }
        return tree[at];
    }

    /// Counts no further than `most`.
    std::size_t forksFrom(const TreeNode& node, std::size_t most) const
    {
        if (node.isLeaf() || most == 0) {
            return 0;
        }
        const std::size_t counted = 1 + forksFrom(nextFork(node.left), most - 1);
        return counted + forksFrom(nextFork(node.left + 1), most - counted);
    }

    /// Works out both sides of a fork for all lanes, which takes no branches, and then chooses.
    Lanes leavesFrom(const TreeNode& node, LaneBuffer out) const
    {
        if (node.isLeaf()) {
            return Lanes::of(node.value);
        }
        Scratch room;
        const Lanes left = leavesFrom(nextFork(node.left), out);
        const Lanes right = leavesFrom(nextFork(node.left + 1), room.first(out.count));
        return choose({features[node.feature].column, node.value, node.byLevel}, left, right, out);
    }
};

} // namespace

RandomForest::RandomForest(const Model& model, std::span<const Values> rows,
                           const ForestSettings& settings, Seed seed, const std::stop_token& stop)
    : m_cuts(model.size())
{
    do {
        m_trees.push_back(growTree(model, rows, settings, derive(seed, m_trees.size())));
        for (const TreeNode& node : m_trees.back()) {
            if (!node.isLeaf() && !node.byLevel) {
                m_cuts[node.feature].push_back(node.value);
            }
        }
    } while (m_trees.size() < settings.trees && !stop.stop_requested());

    for (const NodeId feature : model.features()) {
        std::vector<double>& cuts = m_cuts[feature];
        std::ranges::sort(cuts);
        cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    }
}

Classifier::HighestScore RandomForest::highestScore(const PerNode<ValueRange>& features) const
{
    HighestScore highest{0};
    for (const DecisionTree& tree : m_trees) {
        highest.score += bestLeafWithin(tree, tree.front(), features, highest.work);
    }
    highest.score /= static_cast<double>(m_trees.size());
    return highest;
}

Classifier::HighestScores RandomForest::highestScores(const PerNode<LaneRange>& features,
                                                      LaneBuffer out) const
{
    RangeWalk walk{features};
    Lanes sum = Lanes::of(0);
    Scratch room;
    for (const DecisionTree& tree : m_trees) {
        sum = compute(Operation::Add, sum,
                      walk.bestLeaves(tree, tree.front(), room.first(out.count)), out);
    }
    return {compute(Operation::Divide, sum, Lanes::of(static_cast<double>(m_trees.size())), out),
            walk.work};
}

Lanes RandomForest::score(const PerNode<Lanes>& features, LaneBuffer out) const
{
    // Always in the same order, so that a score never depends on which features vary.
    Lanes sum = Lanes::of(0);
    Scratch room;
    for (const DecisionTree& tree : m_trees) {
        const Lanes leaves = BatchWalk{tree, features}.leaves(room.first(out.count));
        sum = compute(Operation::Add, sum, leaves, out);
    }
    return compute(Operation::Divide, sum, Lanes::of(static_cast<double>(m_trees.size())), out);
}

} // namespace icr
