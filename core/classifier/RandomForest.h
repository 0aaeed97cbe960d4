#pragma once

#include "core/classifier/Classifier.h"
#include "core/classifier/ClassifierSettings.h"
#include "core/classifier/TreeEnsemble.h"

namespace icr {

/// Breiman's (2001): each tree has a bootstrap sample of its own, and each split is the best by
/// Gini impurity among the square root of the features.
class RandomForest final : public Classifier {
public:
    /// A stop request leaves it with the trees grown so far, and at least one. With no features
    /// named, it reads all.
    RandomForest(const Model& model, std::span<const Values> rows, const ForestSettings& settings,
                 Seed seed, const std::stop_token& stop = {}, std::span<const NodeId> features = {},
                 const Weighting& weighting = {});

    Lanes score(const PerNode<Lanes>& features, LaneBuffer out) const override;
    const std::vector<double>* cuts(NodeId feature) const override
    {
        return &m_ensemble.cuts(feature);
    }

    HighestScore highestScore(const PerNode<ValueRange>& features) const override;
    HighestScores highestScores(const PerNode<LaneRange>& features, LaneBuffer out) const override;

    const std::vector<DecisionTree>& trees() const { return m_ensemble.trees(); }

private:
    double treeCount() const { return static_cast<double>(trees().size()); }

    TreeEnsemble m_ensemble;
};

} // namespace icr
