#pragma once

#include "core/recourse/confidence/PosteriorDraws.h"
#include "core/recourse/confidence/StepEvidence.h"

namespace icr {

/// What a search raises to its target for one person: the lowest of one or more chances. An action
/// that enters two members of a category or has a clash has none. For one
/// thread. What it is given must outlive it.
class ConfidenceSource {
public:
    /// The confidence of an action that is ruled out, or for which an equation is not defined.
    static constexpr double undefined = -0.01;

    /// A method's confidence under one graph.
    struct Chance {
        Forecast* forecast;
        Method method;
        /// What its risk is multiplied by. For a cut, that gives every graph the same risk before.
        double riskScale = 1;

        /// If it need only reach this, whatever the target is.
        std::optional<double> enough;

        double scaled(double confidence) const
        {
            // Far below any target, but rising, so that a search is led towards it.
            constexpr double shortOfEnough = 1e-4;
            return enough ? (confidence >= *enough - 1e-12 ? 1 : shortOfEnough * confidence)
                   : riskScale == 1 ? confidence
                                    : std::max(0.0, 1 - riskScale * (1 - confidence));
        }
    };

    /// The first chance is under the project's own graph. With draws, each chance under that graph
    /// counts with the lower end of its interval.
    ConfidenceSource(std::vector<Chance> chances, std::vector<Clash> clashes,
                     const PosteriorDraws* draws);

    /// An estimate that is marked exact is never asked for again. Fails if the action leads to
    /// values for which an equation is not defined.
    [[nodiscard]] Result<Estimate> estimate(const Action& action, Precision precision);
    /// Whether the action keeps the rules about where it leaves the person. That takes a pass over
    /// all features, so it is asked only of actions that matter.
    bool admits(const Action& action) const;
    bool admitsAll() const;

    /// Null unless a chance rests on the scores of a called model.
    const Classifier* calledClassifier() const;
    /// With all of its figures, given its estimate. Its confidence is that of the worst graph.
    [[nodiscard]] Result<Plan> planOf(const Action& action, const Estimate& estimate);

    /// No estimate is above any of them.
    const std::vector<Chance>& chances() const { return m_chances; }
    const std::vector<Clash>& clashes() const { return m_clashes; }
    /// Grows with the computing done so far, by the same amount on any machine. It bounds a search.
    std::size_t work() const;
    /// When the target is out of reach, cost is not spent on a smaller gain.
    double negligibleGain() const { return m_posterior ? 1e-4 : 1e-6; }

private:
    Forecast& own() const { return *m_chances.front().forecast; }
    bool isRuledOut(const Action& action) const;
    Result<Estimate> estimateOf(const Chance& chance, const Action& action, Precision precision);

    std::vector<Chance> m_chances;
    std::vector<Clash> m_clashes;
    std::optional<PosteriorForecasts> m_posterior;
};

} // namespace icr
