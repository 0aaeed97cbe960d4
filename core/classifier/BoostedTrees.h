#pragma once

#include "core/classifier/Classifier.h"
#include "core/classifier/ClassifierSettings.h"
#include "core/classifier/TreeEnsemble.h"

namespace icr {

/// Gradient boosting of the log-odds (Friedman, 2001), with Newton steps on binned features.
class BoostedTrees final : public Classifier {
public:
    /// The rows have both outcomes. A stop request leaves it with the trees grown so far.
    BoostedTrees(const Model& model, std::span<const Values> rows, const BoostingSettings& settings,
                 std::span<const NodeId> features, const std::stop_token& stop = {},
                 const Weighting& weighting = {});

    Lanes score(const PerNode<Lanes>& features, LaneBuffer out) const override;
    const std::vector<double>* cuts(NodeId feature) const override
    {
        return &m_logOdds.cuts(feature);
    }
    HighestScore highestScore(const PerNode<ValueRange>& features) const override;
    HighestScores highestScores(const PerNode<LaneRange>& features, LaneBuffer out) const override;
    std::size_t effort() const override { return m_logOdds.trees().size() * m_logOdds.depth(); }

private:
    TreeEnsemble m_logOdds;
};

} // namespace icr
