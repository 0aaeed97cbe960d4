#pragma once

#include "core/model/Completions.h"
#include "core/model/Mechanism.h"
#include "core/model/Model.h"

#include <array>

namespace icr {

class ModelState;

/// A value of the outcome.
enum class Outcome : std::uint8_t { Unfavourable, Favourable };

inline constexpr std::array<Outcome, 2> bothOutcomes{Outcome::Unfavourable, Outcome::Favourable};

constexpr double codeOf(Outcome outcome)
{
    return outcome == Outcome::Favourable ? 1 : 0;
}

/// What a person's features reveal about their noise, for each value that their unobserved
/// outcome may have. The model must outlive it.
///
/// It is the first of Pearl's (2009) three steps to a counterfactual. König, Freiesleben and
/// Grosse-Wentrup (2023) take it over both values of the outcome.
class Abduction {
public:
    /// Refuses a person who is impossible under the model, and names the variable.
    [[nodiscard]] static Result<Abduction> of(const Model& model, Values person);
    /// The same person under a model from `Model::withEquations`. What the equations that it shares
    /// reveal is not worked out again.
    [[nodiscard]] Result<Abduction> under(const Model& other) const;

    const Model& model() const { return *m_model; }
    /// With their gaps.
    const Values& person() const { return m_person; }
    /// As the equations read them, with unknown variables at their likeliest. Only idle gaps
    /// remain.
    const Values& completed() const { return m_completed; }
    const Unknowns& unknowns() const { return m_unknowns; }

    /// P(outcome | features). For the favourable one this is q.
    double chanceOf(Outcome outcome) const { return world(outcome).chance; }
    /// P(favourable | features), when the features in `unseen` are not known.
    /// They must include their own descendants.
    double favourableWithout(const NodeSet& unseen) const;

    /// If the person has unknown variables: the same person with each of the values that those may
    /// have. Otherwise empty.
    const std::vector<Abduction>& completions() const { return m_completions; }
    /// Of one of those: its chance, given the features.
    double weight() const { return m_weight; }

    /// Meaningful only for an outcome whose chance is above 0. Unknown variables are at their
    /// likeliest.
    const Evidence& evidence(NodeId node, Outcome outcome) const
    {
        return world(outcome).evidence[node];
    }

    /// Numeric features whose values their equations cannot give. Their residuals are used anyway.
    const std::vector<NodeId>& outliers() const { return m_outliers; }

    /// The individualized post-recourse predictor: P(favourable afterwards | features before,
    /// action, features afterwards). Refuses features that the action cannot lead to.
    [[nodiscard]] Result<double> predictAfter(const Action& action, const Values& after) const;

private:
    struct World {
        PerNode<Evidence> evidence;
        PerNode<double> logLikelihood;
        double chance = 0;
    };

    Abduction(const Model& model, Values person)
        : m_model(&model), m_person(std::move(person)), m_completed(withCodes(model, m_person)),
          m_unknowns(model, m_person)
    {
    }

    const World& world(Outcome outcome) const
    {
        return m_worlds[static_cast<std::size_t>(outcome)];
    }
    static Result<Abduction> explained(Abduction result, const Abduction* known);
    static Result<Abduction> overUnknowns(const Abduction& blank);
    Result<void> loadAfter(const Action& action, const Values& after, Outcome before,
                           ModelState& state) const;
    /// For each outcome afterwards, the chance of it and of these features.
    Result<std::array<double, 2>> weighAfter(const Action& action, Values after) const;
    Result<void> explainWith(Outcome outcome, ModelState& state, const Abduction* known);
    double logWeight(Outcome outcome, const NodeSet& unseen) const;
    Error whyImpossible() const;

    const Model* m_model;
    Values m_person;
    Values m_completed;
    Unknowns m_unknowns;
    std::array<World, 2> m_worlds;
    std::vector<NodeId> m_outliers;
    std::vector<Abduction> m_completions;
    double m_weight = 1;
};

} // namespace icr
