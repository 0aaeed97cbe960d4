#pragma once

#include "core/trust/Bootstrap.h"
#include "core/trust/Challenger.h"
#include "core/trust/Independence.h"

namespace icr {

/// Where a project's table speaks against its model.
struct ModelFaults {
    std::vector<IndependenceTest> rejected;
    /// Of the equations on the way to the outcome.
    std::vector<Misfit> misfits;
};

/// Fails if it is cancelled.
[[nodiscard]] Result<ModelFaults> findFaults(const Project& project, const Model& model,
                                             const FitControl& control = {});

/// A reason not to take a plan's figure at its word.
struct Doubt {
    enum class Kind { RejectedGraph, BeatenEquation, UnsureGain };
    Kind kind = Kind::RejectedGraph;
    /// A sentence or two for the user.
    std::string text;
    /// Whose equation is beaten.
    std::optional<NodeId> node;

    bool operator==(const Doubt&) const = default;
};

/// As in a CSV file: "graph", "equation" or "gain".
std::string_view nameOf(Doubt::Kind kind);

/// Whether the table leaves open that a plan of ICR is worse than doing nothing. It does if the
/// other models say so, or if the gain is less than its interval is wide and an effect turns round
/// just beyond the plan: where exactly it turns is what a fit knows least.
std::optional<Doubt> doubtGain(const Action& action, Scope scope, Interval interval, Forecast& own,
                               RefitForecasts& others);

/// The faults that bear on an action: those of the variables through which it reaches the outcome,
/// and a dependence between one that it sets and another cause of the outcome.
std::vector<Doubt> doubtsAbout(const Action& action, const ModelFaults& faults, const Model& model);

} // namespace icr
