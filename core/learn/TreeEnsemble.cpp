#include "core/learn/TreeEnsemble.h"

namespace icr {
namespace {

/// A pass over a column costs about as much as walking a lane or two down a deep tree.
constexpr std::size_t mostForks = 256;
/// Finding the bins of a batch takes as long as passes for about this many nodes.
constexpr std::size_t leastNodesToBin = 400;
constexpr std::size_t mostCodes = std::numeric_limits<std::int16_t>::max();

using CodeColumn = std::array<std::int16_t, batchSize>;

std::size_t depthBelow(const DecisionTree& tree, const TreeNode& node)
{
    return node.isLeaf() ? 0
                         : 1 + std::max(depthBelow(tree, tree[node.left]),
                                        depthBelow(tree, tree[node.left + 1]));
}

/// How many cuts lie below each lane's value, by a bisection without branches.
void findBins(std::span<const double> cuts, const double* values, std::size_t count,
              CodeColumn& bins)
{
    bins.fill(0);
    for (std::size_t left = cuts.size(); left > 0; left /= 2) {
        const std::size_t half = (left + 1) / 2;
        for (std::size_t lane = 0; lane < count; ++lane) {
            const auto from = static_cast<std::size_t>(bins[lane]);
            bins[lane] = static_cast<std::int16_t>(
                from + half * static_cast<std::size_t>(cuts[from + half - 1] < values[lane]));
        }
    }
}

/// Sends a batch down one tree. A split on a feature that is the same in all lanes is simply taken.
struct BatchWalk {
    const DecisionTree& tree;
    const PerNode<Lanes>& features;
    /// If there are ranks, forks compare small numbers, of which a vector holds four times as many.
    std::span<const std::unique_ptr<CodeColumn>> bins;
    const std::int16_t* ranks;
    decltype(ColumnKernels::chooseCodes) chooseCodes;

    Lanes leaves(LaneBuffer out) const
    {
        const TreeNode& top = nextFork(0);
        if (top.isLeaf() || tree.size() <= 2 * mostForks || forksFrom(top, mostForks) < mostForks) {
            if (ranks == nullptr || top.isLeaf()) {
                return leavesFrom(top, out);
            }
            alignas(64) CodeColumn places;
            placesFrom(top, places);
            return out.fill(true, [&](std::size_t lane) {
                return tree[static_cast<std::size_t>(places[lane])].value;
            });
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

    /// The same for the places of the leaves in the tree.
    Codes placesFrom(const TreeNode& node, CodeColumn& out) const
    {
        const std::ptrdiff_t place = &node - tree.data();
        if (node.isLeaf()) {
            return {nullptr, static_cast<std::int16_t>(place)};
        }
        alignas(64) CodeColumn room;
        const Codes left = placesFrom(nextFork(node.left), out);
        const Codes right = placesFrom(nextFork(node.left + 1), room);
        chooseCodes(bins[indexOf(node.feature)]->data(), ranks[place], left, right, out.data());
        return {out.data()};
    }
};

} // namespace

TreeEnsemble::TreeEnsemble(std::vector<DecisionTree> trees, std::size_t inputCount)
    : m_trees(std::move(trees)), m_cuts(inputCount)
{
    std::size_t nodes = 0;
    bool canBin = true;
    for (const DecisionTree& tree : m_trees) {
        for (const TreeNode& node : tree) {
            if (!node.isLeaf() && !node.byLevel) {
                m_cuts[node.feature].push_back(node.value);
            }
            canBin = canBin && !node.byLevel && tree.size() <= mostCodes;
        }
        nodes += tree.size();
        m_depth = std::max(m_depth, depthBelow(tree, tree.front()));
    }
    for (std::size_t input = 0; input < inputCount; ++input) {
        std::vector<double>& own = m_cuts[nodeAt(input)];
        std::ranges::sort(own);
        own.erase(std::unique(own.begin(), own.end()), own.end());
        canBin = canBin && own.size() <= mostCodes;
    }
    if (!canBin || nodes < leastNodesToBin) {
        return;
    }
    for (const DecisionTree& tree : m_trees) {
        std::ranges::transform(
            tree, std::back_inserter(m_ranks.emplace_back()), [this](const TreeNode& node) {
                return static_cast<std::int16_t>(
                    node.isLeaf() ? 0
                                  : std::ranges::lower_bound(cuts(node.feature), node.value) -
                                        cuts(node.feature).begin());
            });
    }
}

Lanes TreeEnsemble::sum(const PerNode<Lanes>& inputs, LaneBuffer out) const
{
    if (std::ranges::none_of(inputs, &Lanes::varies)) {
        double sum = 0;
        for (const DecisionTree& tree : m_trees) {
            const TreeNode* node = tree.data();
            while (!node->isLeaf()) {
                node = &tree[node->childFor(inputs[node->feature].constant)];
            }
            sum += node->value;
        }
        return Lanes::of(sum);
    }
    std::vector<std::unique_ptr<CodeColumn>> bins(m_ranks.empty() ? 0 : m_cuts.size());
    for (std::size_t at = 0; at < bins.size(); ++at) {
        if (const NodeId input = nodeAt(at); inputs[input].varies() && !cuts(input).empty()) {
            bins[at] = std::make_unique<CodeColumn>();
            findBins(cuts(input), inputs[input].column, out.count, *bins[at]);
        }
    }
    Lanes sum = Lanes::of(0);
    const auto chooseCodes = fastestKernels().chooseCodes;
    Scratch room;
    for (std::size_t at = 0; at < m_trees.size(); ++at) {
        const BatchWalk walk{m_trees[at], inputs, bins,
                             m_ranks.empty() ? nullptr : m_ranks[at].data(), chooseCodes};
        sum = compute(Operation::Add, sum, walk.leaves(room.first(out.count)), out);
    }
    return sum;
}

} // namespace icr
