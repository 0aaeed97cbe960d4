#pragma once

#include "core/project/document/Scenario.h"
#include "core/trust/Bootstrap.h"

namespace icr {

class Support;

/// What tells how far the plans of a project with a table can be trusted. It is slow to make, and
/// serves every person until the model changes. Threads may share one.
struct Safeguards {
    /// Null without a table.
    std::shared_ptr<const Support> support;
    /// Null if nothing was fitted, if none were asked for, and after a failure.
    std::shared_ptr<const ModelRefits> refits;
    /// Why a fitted model has no refits, although they were asked for.
    std::optional<Error> refitFailure;
};

/// With no refits, it is quick and there are no intervals. A failure or a stop request while
/// refitting is kept in the result, because plans can still be made.
Safeguards makeSafeguards(const Project& project, const Scenario& scenario,
                          std::size_t refits = defaultRefitCount, const FitControl& control = {});

/// How far a plan of a project with a table can be trusted.
/// How far a plan of a project with a table can be trusted.
struct PlanTrust {
    std::optional<PlanIntervals> intervals;
    /// Why the action leads where the data has no one, if it does.
    std::optional<std::string> extrapolation;
};

/// For each of one person's plans, as far as the safeguards can tell.
[[nodiscard]] Result<std::vector<PlanTrust>> trustIn(std::span<const Plan> plans, Method method,
                                                     const Values& person, const Context& context,
                                                     const Safeguards& safeguards);

/// A warning for the user, if the refits failed.
std::optional<std::string> missingIntervals(const Safeguards& safeguards);

} // namespace icr
