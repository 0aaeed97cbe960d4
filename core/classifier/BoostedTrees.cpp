#include "core/classifier/BoostedTrees.h"
#include "core/classifier/TreeLearner.h"

namespace icr {
namespace {

constexpr std::size_t mostBoostingBins = 128;
constexpr double leafPenalty = 1;
constexpr std::size_t smallestBoostedLeaf = 20;

SplitRules boostingRules(std::size_t mostDepth)
{
    return {[=](const Derivatives& all, std::size_t depth) {
                return depth < mostDepth ? all.gain(leafPenalty) + 1e-9 : SplitRules::never;
            },
            [](const Derivatives& left, const Derivatives& right, std::size_t) {
                return std::min(left.rows, right.rows) < smallestBoostedLeaf
                           ? -SplitRules::never
                           : left.gain(leafPenalty) + right.gain(leafPenalty);
            }};
}

} // namespace

BoostedTrees::BoostedTrees(const Model& model, std::span<const Values> rows,
                           const BoostingSettings& settings, std::span<const NodeId> features,
                           const std::stop_token& stop)
{
    const NodeId y = model.outcome();
    const auto favourable = static_cast<double>(
        std::ranges::count(rows, 1.0, [y](const Values& row) { return row[y]; }));
    const double start = std::log(favourable / (static_cast<double>(rows.size()) - favourable));
    const std::vector<BinnedFeature> binned =
        binFeatures(model, rows, features, 1 + rows.size() / mostBoostingBins);
    std::vector<double> logOdds(rows.size(), start);
    std::vector<Derivatives> ofRow(rows.size());
    std::vector<std::uint32_t> order(rows.size());
    std::vector<DecisionTree> trees{{TreeNode{.value = start}}};
    while (trees.size() <= settings.trees && !stop.stop_requested()) {
        for (std::uint32_t row = 0; row < rows.size(); ++row) {
            const double p = sigmoid(logOdds[row]);
            ofRow[row] = {rows[row][y] - p, p * (1 - p), 1};
            order[row] = row;
        }
        GrownTree grown = growTree(binned, ofRow, order, boostingRules(settings.depth));
        for (std::size_t at = 0; at < grown.tree.size(); ++at) {
            if (TreeNode& leaf = grown.tree[at]; leaf.isLeaf()) {
                leaf.value = settings.rate * grown.nodes[at].sum.step(leafPenalty);
                std::ranges::for_each(grown.nodes[at].rows,
                                      [&](std::uint32_t row) { logOdds[row] += leaf.value; });
            }
        }
        trees.push_back(std::move(grown.tree));
    }
    m_logOdds = {std::move(trees), model.size()};
}

Lanes BoostedTrees::score(const PerNode<Lanes>& features, LaneBuffer out) const
{
    return compute(Operation::Sigmoid, m_logOdds.sum(features, out), {}, out);
}

Classifier::HighestScore BoostedTrees::highestScore(const PerNode<ValueRange>& features) const
{
    HighestScore highest;
    highest.score = enclose(Operation::Sigmoid, m_logOdds.range(features, highest.work)).high;
    return highest;
}

Classifier::HighestScores BoostedTrees::highestScores(const PerNode<LaneRange>& features,
                                                      LaneBuffer out) const
{
    HighestScores highest;
    highest.scores =
        compute(Operation::Sigmoid,
                m_logOdds.bound(TreeEnsemble::End::High, features, out, highest.work), {}, out);
    return highest;
}

} // namespace icr
