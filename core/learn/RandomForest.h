#pragma once

#include "core/learn/Classifier.h"
#include "core/learn/DecisionTree.h"

namespace icr {

class RandomForest final : public Classifier {
public:
    /// A stop request leaves it with the trees grown so far, and at least one.
    RandomForest(const Model& model, std::span<const Values> rows, const ForestSettings& settings,
                 Seed seed, const std::stop_token& stop = {});

    Lanes score(const PerNode<Lanes>& features, LaneBuffer out) const override;
    const std::vector<double>* cuts(NodeId feature) const override { return &m_cuts[feature]; }

    HighestScore highestScore(const PerNode<ValueRange>& features) const override;
    HighestScores highestScores(const PerNode<LaneRange>& features, LaneBuffer out) const override;

    const std::vector<DecisionTree>& trees() const { return m_trees; }

private:
    std::vector<DecisionTree> m_trees;
    PerNode<std::vector<double>> m_cuts;
};

} // namespace icr
