#include "core/classifier/TreeEnsemble.h"

namespace icr {
namespace {

/// A pass over a column costs about as much as walking a lane or two down a deep tree.
constexpr std::size_t mostForks = 256;
/// Finding the bins of a batch takes as long as passes for about this many nodes.
constexpr std::size_t leastNodesToBin = 400;
constexpr std::size_t byteValues = 256;

/// From -128 up, since not every processor compares unsigned bytes.
std::int8_t binOfRank(std::size_t rank)
{
    return static_cast<std::int8_t>(static_cast<int>(rank) - 128);
}

std::size_t depthBelow(const DecisionTree& tree, const TreeNode& node)
{
    return node.isLeaf() ? 0
                         : 1 + std::max(depthBelow(tree, tree[node.left]),
                                        depthBelow(tree, tree[node.left + 1]));
}

/// How many cuts lie below each lane's value, by a bisection without branches.
void findBins(std::span<const double> cuts, Lanes values, std::span<std::int8_t> bins)
{
    const std::size_t count = values.varies() ? bins.size() : 1;
    std::array<std::uint32_t, batchSize> ranks{};
    for (std::size_t left = cuts.size(); left > 0; left /= 2) {
        const auto half = static_cast<std::uint32_t>((left + 1) / 2);
        for (std::size_t lane = 0; lane < count; ++lane) {
            ranks[lane] +=
                half * static_cast<std::uint32_t>(!(values[lane] <= cuts[ranks[lane] + half - 1]));
        }
    }
    for (std::size_t lane = 0; lane < bins.size(); ++lane) {
        bins[lane] = binOfRank(ranks[values.varies() ? lane : 0]);
    }
}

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

TreeEnsemble::TreeEnsemble(std::vector<DecisionTree> trees, std::size_t inputCount)
    : m_trees(std::move(trees)), m_cuts(inputCount), m_shares(inputCount)
{
    std::size_t nodes = 0;
    bool canBin = true;
    for (const DecisionTree& tree : m_trees) {
        for (const TreeNode& node : tree) {
            if (!node.isLeaf() && !node.byLevel) {
                m_cuts[node.feature].push_back(node.value);
            }
            canBin = canBin && !node.byLevel && tree.size() <= byteValues;
        }
        nodes += tree.size();
        m_depth = std::max(m_depth, depthBelow(tree, tree.front()));
    }
    for (std::size_t input = 0; input < inputCount; ++input) {
        std::vector<double>& own = m_cuts[nodeAt(input)];
        std::ranges::sort(own);
        own.erase(std::unique(own.begin(), own.end()), own.end());
        canBin = canBin && own.size() < byteValues;
    }
    if (canBin && nodes >= leastNodesToBin) {
        listForks();
    }
}

void TreeEnsemble::listForks()
{
    std::size_t count = 0;
    for (const DecisionTree& tree : m_trees) {
        std::vector<ByteFork>& forks = m_forks.emplace_back();
        std::ranges::transform(tree, std::back_inserter(m_values.emplace_back()), &TreeNode::value);
        for (std::size_t place = 0; place < tree.size(); ++place) {
            if (const TreeNode& node = tree[place]; !node.isLeaf()) {
                const std::vector<double>& own = cuts(node.feature);
                forks.push_back({static_cast<std::uint32_t>(indexOf(node.feature) * batchSize),
                                 binOfRank(static_cast<std::size_t>(
                                     std::ranges::lower_bound(own, node.value) - own.begin())),
                                 static_cast<std::int8_t>(place),
                                 static_cast<std::int8_t>(node.left)});
                ++m_shares[node.feature];
                ++count;
            }
        }
    }
    for (std::size_t input = 0; input < m_shares.size(); ++input) {
        m_shares[nodeAt(input)] /= static_cast<double>(std::max<std::size_t>(count, 1));
    }
}

Lanes TreeEnsemble::sumByBins(const PerNode<Lanes>& inputs, LaneBuffer out) const
{
    std::vector<std::int8_t> bins(m_cuts.size() * batchSize);
    for (std::size_t input = 0; input < m_cuts.size(); ++input) {
        findBins(cuts(nodeAt(input)), inputs[nodeAt(input)],
                 std::span(bins).subspan(input * batchSize, out.count));
    }
    // Several trees go into each pass over the sums.
    constexpr std::size_t together = 4;
    std::array<std::array<std::int8_t, batchSize>, together> places{};
    std::fill_n(out.column, out.count, 0);
    const auto findLeaves = fastestKernels().findLeaves;
    const double nothing = 0;
    for (std::size_t first = 0; first < m_trees.size(); first += together) {
        std::array<const double*, together> values{};
        for (std::size_t at = 0; at < together; ++at) {
            const bool exists = first + at < m_trees.size();
            values[at] = exists ? m_values[first + at].data() : &nothing;
            findLeaves(exists ? m_forks[first + at] : std::span<const ByteFork>(), bins.data(),
                       places[at].data());
        }
        for (std::size_t lane = 0; lane < out.count; ++lane) {
            const auto leaf = [&](std::size_t at) {
                return values[at][static_cast<std::uint8_t>(places[at][lane])];
            };
            out.column[lane] = out.column[lane] + leaf(0) + leaf(1) + leaf(2) + leaf(3);
        }
    }
    return {out.column};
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
    // Bins serve all forks alike, where a walk skips those on an input that does not vary.
    double varying = 0;
    for (std::size_t input = 0; input < m_shares.size(); ++input) {
        varying += inputs[nodeAt(input)].varies() ? m_shares[nodeAt(input)] : 0;
    }
    if (varying > 0.22) {
        return sumByBins(inputs, out);
    }
    Lanes sum = Lanes::of(0);
    Scratch room;
    for (const DecisionTree& tree : m_trees) {
        sum = compute(Operation::Add, sum, BatchWalk{tree, inputs}.leaves(room.first(out.count)),
                      out);
    }
    return sum;
}

} // namespace icr
