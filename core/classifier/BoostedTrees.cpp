#include "core/classifier/BoostedTrees.h"
#include "core/classifier/TreeLearner.h"
#include "core/fit/FitLimits.h"
#include "core/kernels/Domain.h"

namespace icr {
namespace {

constexpr std::size_t mostBoostingBins = 128;
constexpr double leafPenalty = 1;

SplitRules boostingRules(std::size_t mostDepth)
{
    return {[=](const Derivatives& all, std::size_t depth) {
                return depth < mostDepth ? all.gain(leafPenalty) + 1e-9 : Domain::unbounded;
            },
            [](const Derivatives& left, const Derivatives& right, std::size_t) {
                return std::min(left.rows, right.rows) < fewestRowsApart
                           ? -Domain::unbounded
                           : left.gain(leafPenalty) + right.gain(leafPenalty);
            }};
}

} // namespace

BoostedTrees::BoostedTrees(const Model& model, std::span<const Values> rows,
                           const BoostingSettings& settings, std::span<const NodeId> features,
                           const std::stop_token& stop, const Weighting& weighting)
{
    const NodeId y = model.outcome();
    double favourable = 0;
    double unfavourable = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        (rows[row][y] == 1 ? favourable : unfavourable) += weighting.weight(row);
    }
    const double start = std::log(favourable / unfavourable);
    const std::vector<BinnedFeature> binned =
        binFeatures(model, rows, features, 1 + rows.size() / mostBoostingBins);
    std::vector<double> logOdds(rows.size(), start);
    std::vector<Derivatives> ofRow(rows.size());
    std::vector<std::uint32_t> order(rows.size());
    std::vector<DecisionTree> trees{{TreeNode{.value = start}}};
    while (trees.size() <= settings.trees && !stop.stop_requested()) {
        for (std::uint32_t row = 0; row < rows.size(); ++row) {
            const double p = sigmoid(logOdds[row]);
            const double weight = weighting.weight(row);
            ofRow[row] = {weight * (rows[row][y] - p), weight * p * (1 - p),
                          static_cast<std::size_t>(weighting.count(row))};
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
