#pragma once

#include "core/checks/Independence.h"
#include "core/project/fitting/FitControl.h"
#include "core/sensitivity/OtherGraphs.h"

namespace icr {

/// A plan under a graph other than the project's.
struct OtherForecast {
    double improvement = 0;
    /// The chance if nothing is done, which that graph may judge otherwise too.
    double before = 0;
    /// Steps of the plan that then act on no cause of the outcome, and so could only game the
    /// classifier.
    std::vector<NodeId> gamingSteps;

    double gain() const { return improvement - before; }
};

/// Empty if the person or the plan is impossible under the other graph.
std::optional<OtherForecast> forecastUnder(const Context& other, const Model& own,
                                           const DoubtedPlan& plan);

/// The plan under a graph that differs in one arrow.
struct ArrowDoubt : OtherForecast {
    enum class Change { Reversed, Removed, Added };

    Change change = Change::Reversed;
    /// As it is drawn, or as it is added.
    Edge edge{};
    /// Whether the project's table clearly fits that graph worse.
    bool contradicted = false;
};

/// Reverses and removes each arrow that bears on the plan, and adds one for each of the clearest
/// rejected tests that do. A change that closes a cycle, that the user's tiers and rules forbid, or
/// that gives age or the like a cause, is left out. Those that move its gain most come
/// first. Fails if it is cancelled.
[[nodiscard]] Result<std::vector<ArrowDoubt>>
doubtArrows(const Project& project, const Context& context, OtherGraphs& graphs,
            const DoubtedPlan& plan, std::span<const IndependenceTest> rejected,
            const FitControl& control);

} // namespace icr
