#pragma once

#include "core/classifier/CalledModel.h"
#include "core/model/Propagation.h"
#include "core/recourse/actions/Context.h"
#include "core/recourse/actions/Method.h"
#include "core/recourse/actions/Plan.h"

namespace icr {

/// What actions would do for one person. For one thread. The context must outlive it.
/// An action fails if it starts from a gap, or leads to values for which an equation is not
/// defined.
class Forecast {
public:
    /// Refuses a person who is impossible under the model.
    [[nodiscard]] static Result<Forecast> of(const Context& context, Values person);
    /// The same person in a context whose model comes from this one's by `Model::withEquations`.
    [[nodiscard]] Result<Forecast> under(const Context& other) const;

    const Context& context() const { return *m_context; }
    const Abduction& abduction() const { return *m_abduction; }
    const Values& person() const { return m_abduction->person(); }

    /// γ^ind or γ^sub.
    [[nodiscard]] Result<Estimate> improvement(const Action& action, Scope scope,
                                               Precision precision = Precision::Confirm);
    /// η^ind or η^sub.
    [[nodiscard]] Result<Estimate> acceptance(const Action& action, Scope scope,
                                              Precision precision = Precision::Confirm);
    /// The chance that this person is accepted and has the favourable outcome too.
    [[nodiscard]] Result<Estimate> acceptedAndFavourable(const Action& action);
    /// η^ind, averaged over other classifiers with the same threshold. There is at least one.
    [[nodiscard]] Result<Estimate>
    acceptanceBy(const Action& action, std::span<const std::shared_ptr<const Classifier>> others);
    /// h with only the action's features changed, and nothing following but computed ones.
    double score(const Action& action);
    /// The one of these that the method constrains.
    [[nodiscard]] Result<Estimate> confidence(const Action& action, Method method,
                                              Precision precision = Precision::Confirm);

    double cost(const Action& action) const;
    /// A confidence that is already known is kept.
    [[nodiscard]] Result<Plan> assess(const Action& action, Method method,
                                      std::optional<Estimate> knownConfidence = std::nullopt);
    /// For this person's features that the action reaches, causes first.
    [[nodiscard]] Result<std::vector<Consequence>>
    consequences(const Action& action, Precision precision = Precision::Confirm);

    struct Explanation {
        Plan plan;
        std::vector<Consequence> consequences;
    };
    /// `assess` and `consequences` together, which saves a pass over the futures.
    [[nodiscard]] Result<Explanation>
    explain(const Action& action, Method method,
            std::optional<Estimate> knownConfidence = std::nullopt);

    /// Grows with the computing done so far, by the same amount on any machine.
    std::size_t work() const;

private:
    Forecast(const Context& context, Abduction abduction);

    Propagation& propagation(Scope scope, Reach reach);
    template <class Quantity>
    Result<Estimate> average(const Action& action, Propagation& through, Precision precision,
                             Quantity quantity);
    Result<Plan> completePlan(const Action& action, Method method,
                              std::optional<Estimate> knownConfidence,
                              std::optional<Estimate> knownAcceptance);
    Lanes accepts(const Classifier& classifier, const CounterfactualSamples& samples);
    ScoreBatch scoreAhead(const Action& action, Propagation& through, Precision precision);

    const Context* m_context;
    std::unique_ptr<const Abduction> m_abduction;
    std::array<std::array<std::unique_ptr<Propagation>, 3>, 2> m_propagations;
    PerNode<Lanes> m_features;
    std::vector<NodeId> m_gaps;
    PerNode<Lanes> m_seen;
    std::vector<double> m_scores;
    std::size_t m_scoringWork = 0;
};

} // namespace icr
