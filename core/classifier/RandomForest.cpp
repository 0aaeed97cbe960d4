#include "core/classifier/RandomForest.h"
#include "core/base/Random.h"
#include "core/classifier/TreeLearner.h"
#include "core/data/Weighting.h"
#include "core/kernels/Domain.h"
#include <numeric>

namespace icr {

namespace {

/// A row's gradient counts its favourable draws and its Hessian all of them, so that both stay
/// whole and no split depends on the order of the rows, unless they have sampling weights.
DecisionTree growBaggedTree(std::span<const BinnedFeature> features, std::span<const Values> rows,
                            NodeId outcome, const ForestSettings& settings, Seed seed,
                            const Weighting& weighting)
{
    Random random(seed);
    std::vector<Derivatives> ofRow(rows.size());
    Derivatives total;
    const std::vector<double> draws = bootstrapCounts(weighting, rows.size(), random);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double drawn = draws[row] * weightIn(weighting.weights, row);
        ofRow[row] = {drawn * rows[row][outcome], drawn,
                      static_cast<std::size_t>(std::min(draws[row], weighting.count(row)))};
        total = total + ofRow[row];
    }
    std::vector<std::uint32_t> sample(rows.size());
    std::iota(sample.begin(), sample.end(), 0U);
    std::erase_if(sample, [&](std::uint32_t row) { return ofRow[row].rows == 0; });

    const auto bad = [](const Derivatives& sum) { return sum.hessian - sum.gradient; };
    const auto isPure = [&](const Derivatives& sum) { return sum.gradient == 0 || bad(sum) == 0; };
    const double weight = settings.balanced && !isPure(total) ? bad(total) / total.gradient : 1;
    const auto share = [&](const Derivatives& sum) {
        return weight * sum.gradient / (weight * sum.gradient + bad(sum));
    };
    std::vector<std::size_t> order(features.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    GrownTree grown =
        growTree(features, ofRow, sample,
                 {.leastWorth =
                      [&](const Derivatives& all, std::size_t depth) {
                          return depth == settings.depth || isPure(all) ? Domain::unbounded
                                                                        : -Domain::unbounded;
                      },
                  .worth =
                      [&](const Derivatives& left, const Derivatives& right, std::size_t) {
                          return std::min(left.rows, right.rows) < settings.smallestLeaf
                                     ? -Domain::unbounded
                                     : -(share(left) * bad(left) + share(right) * bad(right));
                      },
                  .features =
                      [&](std::size_t) {
                          random.shuffle(order);
                          return std::span(order);
                      },
                  .mostFeatures = static_cast<std::size_t>(std::sqrt(features.size())),
                  .centresCuts = true});
    for (std::size_t at = 0; at < grown.tree.size(); ++at) {
        if (grown.tree[at].isLeaf()) {
            grown.tree[at].value = share(grown.nodes[at].sum);
        }
    }
    return std::move(grown.tree);
}

} // namespace

RandomForest::RandomForest(const Model& model, std::span<const Values> rows,
                           const ForestSettings& settings, Seed seed, const std::stop_token& stop,
                           std::span<const NodeId> features, const Weighting& weighting)
{
    const std::vector<BinnedFeature> binned =
        binFeatures(model, rows, features.empty() ? model.features() : features, 1);
    std::vector<DecisionTree> trees;
    do {
        trees.push_back(growBaggedTree(binned, rows, model.outcome(), settings,
                                       derive(seed, trees.size()), weighting));
    } while (trees.size() < settings.trees && !stop.stop_requested());
    m_ensemble = {std::move(trees), model.size()};
}

Lanes RandomForest::score(const PerNode<Lanes>& features, LaneBuffer out) const
{
    return compute(Operation::Divide, m_ensemble.sum(features, out), Lanes::of(treeCount()), out);
}

Classifier::HighestScore RandomForest::highestScore(const PerNode<ValueRange>& features) const
{
    HighestScore highest;
    highest.score = m_ensemble.range(features, highest.work).high / treeCount();
    return highest;
}

Classifier::HighestScores RandomForest::highestScores(const PerNode<LaneRange>& features,
                                                      LaneBuffer out) const
{
    HighestScores highest;
    const Lanes sums = m_ensemble.bound(TreeEnsemble::End::High, features, out, highest.work);
    highest.scores = compute(Operation::Divide, sums, Lanes::of(treeCount()), out);
    return highest;
}

} // namespace icr
