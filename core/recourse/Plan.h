#pragma once

#include "core/model/Model.h"

namespace icr {

/// A probability, computed exactly or from quasi-random draws.
struct Estimate {
    double value = 0;
    double standardError = 0;
    bool exact = true;
};

/// An action and what it is worth to one person.
struct Plan {
    Action action;
    double cost = 0;
    /// What the method constrains.
    Estimate confidence;
    /// The chance that this person's outcome is favourable afterwards, γ^ind.
    Estimate improvement;
    /// The chance that the classifier accepts this person afterwards, η^ind.
    Estimate acceptance;
};

/// What becomes of a variable that an action does not set but reaches.
struct Consequence {
    NodeId node;
    /// The mean of a number, or the likeliest level.
    double value = 0;
    double chanceOfChange = 0;
};

inline bool actsOnCausesOnly(const Model& model, const Action& action)
{
    return std::ranges::all_of(
        action, [&](const Change& change) { return model.role(change.node) == CausalRole::Cause; });
}

/// η >= (γ - t) / (1 - t), for an action on causes only. It holds for the individualized
/// post-recourse predictor, and promises nothing about a fitted classifier.
constexpr double acceptanceBound(double improvement, double threshold)
{
    return std::max(0.0, (improvement - threshold) / (1 - threshold));
}

/// The target for improvement at which that bound promises the wanted acceptance.
constexpr double targetForAcceptance(double acceptance, double threshold)
{
    return threshold + acceptance * (1 - threshold);
}

} // namespace icr
