#pragma once

#include "core/base/Random.h"
#include "core/classifier/ClassifierSettings.h"
#include "core/kernels/Lanes.h"
#include "core/model/Model.h"

#include "core/data/Table.h"
#include "core/kernels/LaneRange.h"
#include <span>
#include <stop_token>

namespace icr {

/// h: a score from 0 to 1 for the favourable outcome, from the features alone. Immutable.
class Classifier {
public:
    virtual ~Classifier() = default;

    virtual Lanes score(const PerNode<Lanes>& features, LaneBuffer out) const = 0;
    /// 1 where the score reaches the threshold, and otherwise 0.
    virtual Lanes accepts(const PerNode<Lanes>& features, double threshold, LaneBuffer out) const;
    /// The person may have gaps.
    double scoreOf(const Values& person) const;

    /// What `score` is given in place of a missing feature. It is a gap only if the classifier
    /// reads gaps itself.
    double standInFor(NodeId feature) const
    {
        return indexOf(feature) < m_standIns.size() ? m_standIns[feature] : gap;
    }
    /// For whoever makes it.
    void setStandIns(PerNode<double> standIns) { m_standIns = std::move(standIns); }

    /// If the score moves in steps along this numeric or ordered feature: the sorted values that
    /// it steps just above. Null if it moves smoothly.
    virtual const std::vector<double>* cuts(NodeId feature) const = 0;

    /// If the score's log-odds are a sum of one term for each feature: that term at this value.
    virtual std::optional<double> termOf(NodeId /*feature*/, double /*value*/) const
    {
        return std::nullopt;
    }

    /// About how many nodes or terms a score reads, if that is far more than an equation has.
    virtual std::size_t effort() const { return 0; }

    /// Whether it is a `CalledModel`. Nothing then bounds its score, so no proof can rest on it.
    virtual bool isCalled() const { return false; }

    struct HighestScore {
        double score = 1;
        /// Terms or nodes of trees that were read.
        std::size_t work = 1;
    };

    /// No features within the ranges score more.
    virtual HighestScore highestScore(const PerNode<ValueRange>& /*features*/) const { return {}; }

    struct HighestScores {
        Lanes scores = Lanes::of(1);
        std::size_t work = 1;
    };

    /// The same for each draw of a batch, but for rounding. No end is NaN.
    virtual HighestScores highestScores(const PerNode<LaneRange>& /*features*/,
                                        LaneBuffer /*out*/) const
    {
        return {};
    }

protected:
    PerNode<Lanes> lanesOf(const Values& person) const;

private:
    PerNode<double> m_standIns;
};

/// The median of each feature, or its commonest level if the levels have no order.
Values typicalPerson(const Model& model, std::span<const Values> people);

/// Rows include the outcome, and may have gaps. Where a feature has enough of them, the classifier
/// learns what they tell; other gaps count as the typical value. Refuses rows that all have the
/// same one, and a kind that is not trained.
[[nodiscard]] Result<std::shared_ptr<const Classifier>>
train(const Model& model, std::span<const Values> rows, const ClassifierSettings& settings,
      Seed seed, const std::stop_token& stop = {}, const Weighting& weighting = {});

struct ScoredOutcome {
    double score;
    bool favourable;
    double weight = 1;
};

/// For at least one row.
ClassifierQuality measureQuality(std::vector<ScoredOutcome> rows, double threshold);

/// The score from which these rows are accepted. Without a `given` one, it comes closest to
/// rejecting as many as have an unfavourable outcome, which may be to reject nobody. Scores that
/// differ only by rounding are never parted: a group on the given threshold is accepted.
double thresholdFor(std::optional<double> given, std::vector<ScoredOutcome> rows);

} // namespace icr
