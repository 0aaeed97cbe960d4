#pragma once

#include "core/classifier/Classifier.h"
#include "core/fit/Regression.h"

namespace icr {

/// What the rows that train a classifier have in place of their gaps.
struct GapCodes {
    PerNode<double> standIns;
    /// Whether a feature's is a value of its own, below all others or a further level.
    NodeSet areApart;
    /// Whether there are any gaps.
    bool isNeeded = false;
};

/// Logistic regression with one indicator for each level of an unordered feature, and one for each
/// feature's gaps.
class LogisticClassifier final : public Classifier {
public:
    /// With no features named, it reads all. The penalty measures the slopes in the `units`, and an
    /// indicator's always from 0 to 1.
    LogisticClassifier(const Model& model, std::span<const Values> rows,
                       const LogisticSettings& settings, std::span<const NodeId> features = {},
                       Ridge::Units units = Ridge::Units::Original, const Weighting& weighting = {},
                       GapCodes gaps = {});

    Lanes score(const PerNode<Lanes>& features, LaneBuffer out) const override;
    Lanes accepts(const PerNode<Lanes>& features, double threshold, LaneBuffer out) const override;
    const std::vector<double>* cuts(NodeId) const override { return nullptr; }

    std::optional<double> termOf(NodeId feature, double value) const override;
    HighestScore highestScore(const PerNode<ValueRange>& features) const override;
    HighestScores highestScores(const PerNode<LaneRange>& features, LaneBuffer out) const override;

private:
    Lanes logOdds(const PerNode<Lanes>& features, LaneBuffer out) const;

    struct Term {
        NodeId feature;
        std::optional<double> level;
        double slope = 0;

        double read(double value) const { return level ? double(value == *level) : value; }
    };

    std::vector<Term> m_terms;
    double m_intercept = 0;
};

} // namespace icr
