#pragma once

#include "core/model/Model.h"
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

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
    /// Where less than the confidence must reach the target, such as the lower end of its interval.
    std::optional<double> lowerFigure;

    /// What is compared with the target.
    double assured() const { return lowerFigure.value_or(confidence.value); }
};

/// What becomes of a variable that an action does not set but reaches.
struct Consequence {
    NodeId node;
    /// The mean of a number, or the likeliest level.
    double value = 0;
    double chanceOfChange = 0;
};

/// How much further one of a plan's steps may go, and do at least as well.
struct Slack {
    NodeId node{};
    double furthest = 0;
    /// Whether that is as far as the rules allow.
    bool isOpen = false;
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

/// How often an interval is meant to hold the true value.
inline constexpr double intervalLevel = 0.95;

/// Covers the chance of the sample and what it leaves open about the form, but not a wrong graph.
/// It includes the estimate.
struct Interval {
    double low = 0;
    double high = 1;
};

struct PlanIntervals {
    /// Around Plan::improvement.
    Interval improvement;
    /// Around Plan::confidence, for the two methods that aim at improvement.
    std::optional<Interval> confidence;
};

/// About as much as a twentieth of a second.
inline constexpr std::size_t defaultProofWork = 5'000'000;

/// What is known about cheaper actions on the grid of steps.
struct Proof {
    enum class Kind : std::uint8_t {
        /// Nothing is: the confidence was sampled, or no proof was asked for.
        None,
        /// The proof ended early.
        Bounded,
        /// None reaches the target. For a target that is out of reach, no action at all does.
        Complete,
    };

    Kind kind = Kind::None;
    /// No action that reaches the target costs less. Infinite if none does.
    double lowerBound = 0;
    /// Whether it ended because its work ran out, so that more could get further.
    bool outOfWork = false;
};

/// As in a CSV file.
constexpr std::string_view nameOf(Proof::Kind kind)
{
    return kind == Proof::Kind::Complete ? "proven" : "open";
}

} // namespace icr
