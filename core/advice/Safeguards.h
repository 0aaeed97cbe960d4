#pragma once

#include "core/project/document/Scenario.h"
#include "core/trust/Bootstrap.h"
#include "core/trust/Doubts.h"

namespace icr {

class Support;

/// What tells how far the plans of a project with a table can be trusted. It is slow to make, and
/// serves every person until the model changes. Threads may share one.
struct Safeguards {
    /// Null without a table.
    std::shared_ptr<const Support> support;
    /// Null without a table, and until they have been looked for.
    std::shared_ptr<const ModelFaults> faults;
    /// Null if nothing was fitted, if none were asked for, and after a failure.
    std::shared_ptr<const ModelRefits> refits;
    /// Why a fitted model has no refits, although they were asked for.
    std::optional<Error> refitFailure;
};

/// A failure or a stop request is kept in the result, because plans can still be made. With a
/// number of `refits`, the intervals come from the bootstrap, and with 0 there are none. Otherwise
/// they come from the posterior.
Safeguards makeSafeguards(const Project& project, const Scenario& scenario,
                          std::optional<std::size_t> refits = std::nullopt,
                          const FitControl& control = {});

/// Only what takes no time: neither intervals nor faults.
Safeguards quickSafeguards(const Project& project, const Scenario& scenario);

/// How much less likely improvement would be without one of a plan's changes.
struct StepGain {
    NodeId node{};
    double gain = 0;
    Interval interval;
};

/// How far a plan of a project with a table can be trusted.
struct PlanTrust {
    std::optional<PlanIntervals> intervals;
    /// Why the action leads where the data has no one, if it does.
    std::optional<std::string> extrapolation;
    std::vector<Doubt> doubts;
    /// For each change, if there are intervals.
    std::vector<StepGain> steps;
};

/// For each of one person's plans, as far as the safeguards can tell.
[[nodiscard]] Result<std::vector<PlanTrust>> trustIn(std::span<const Plan> plans, Method method,
                                                     const Values& person, const Context& context,
                                                     const Safeguards& safeguards);

/// A warning for the user, if the refits failed.
std::optional<std::string> missingIntervals(const Safeguards& safeguards);

} // namespace icr
