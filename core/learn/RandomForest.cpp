#include "core/learn/RandomForest.h"

namespace icr {

RandomForest::RandomForest(const Model& model, std::span<const Values> rows,
                           const ForestSettings& settings, Seed seed, const std::stop_token& stop,
                           std::span<const NodeId> features)
{
    std::vector<DecisionTree> trees;
    do {
        trees.push_back(growTree(model, rows, settings, derive(seed, trees.size()), features));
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
