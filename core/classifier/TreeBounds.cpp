#include "core/classifier/TreeEnsemble.h"

namespace icr {
namespace {

ValueRange leavesWithin(const DecisionTree& tree, const TreeNode* node,
                        const PerNode<ValueRange>& features, std::size_t& work)
{
    for (++work; !node->isLeaf(); ++work) {
        const ValueRange own = features[node->feature];
        const bool left = node->byLevel ? own.contains(node->value) : own.low <= node->value;
        const bool right = node->byLevel ? !(left && own.isPoint()) : own.high > node->value;
        if (left && right) {
            return leavesWithin(tree, &tree[node->left], features, work)
                .joined(leavesWithin(tree, &tree[node->left + 1], features, work));
        }
        node = &tree[node->left + (left ? 0 : 1)];
    }
    return {node->value, node->value};
}

/// One end of `leavesWithin` for a batch. Once it has taken too much work, there is no bound.
struct RangeWalk {
    static constexpr std::size_t mostWork = 100'000;

    const PerNode<LaneRange>& features;
    /// Max or Min.
    Operation better;
    std::size_t work = 1;

    Lanes bestLeaves(const DecisionTree& tree, const TreeNode& node, LaneBuffer out)
    {
        if (node.isLeaf() || ++work > mostWork) {
            return Lanes::of(node.isLeaf()              ? node.value
                             : better == Operation::Max ? Domain::unbounded
                                                        : -Domain::unbounded);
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
            return compute(better, left, right, out);
        }
        // A range reaches the sides that its two ends go to.
        Scratch highRoom;
        return compute(better, leavesAt(own.low, out),
                       leavesAt(own.high, highRoom.first(out.count)), out);
    }
};

} // namespace

ValueRange TreeEnsemble::range(const PerNode<ValueRange>& inputs, std::size_t& work) const
{
    ValueRange sum{0, 0};
    for (const DecisionTree& tree : m_trees) {
        const ValueRange leaves = leavesWithin(tree, tree.data(), inputs, work);
        sum = {sum.low + leaves.low, sum.high + leaves.high};
    }
    return sum;
}

Lanes TreeEnsemble::bound(End end, const PerNode<LaneRange>& inputs, LaneBuffer out,
                          std::size_t& work) const
{
    RangeWalk walk{inputs, end == End::High ? Operation::Max : Operation::Min};
    Lanes sum = Lanes::of(0);
    Scratch room;
    for (const DecisionTree& tree : m_trees) {
        sum = compute(Operation::Add, sum,
                      walk.bestLeaves(tree, tree.front(), room.first(out.count)), out);
    }
    work += walk.work;
    return sum;
}

} // namespace icr
