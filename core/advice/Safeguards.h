#pragma once

#include "core/project/document/Scenario.h"
#include "core/project/fitting/FitControl.h"
#include "core/recourse/Recourse.h"
#include "core/recourse/actions/Plan.h"

namespace icr {

struct ModelFaults;

/// What tells how far a project's plans can be trusted. It is slow to make, and serves every person
/// until the model changes. Threads may share one.
struct Safeguards {
    /// Null without a table.
    std::shared_ptr<const Support> support;
    /// Null without a table, and until they have been looked for.
    std::shared_ptr<const ModelFaults> faults;
    /// The model with an arrow for each test that the table rejects. Null if there is none.
    std::shared_ptr<const Context> mended;
    /// Null if nothing was fitted, or if none were asked for.
    Result<std::shared_ptr<const PosteriorDraws>> draws = nullptr;
    /// Empty unless the project is set to be robust.
    Result<std::vector<RivalModel>> rivals;
};

/// A failure or a stop request is kept in the result, because plans can still be made. The
/// intervals come from so many draws of the posterior, and with 0 there are none.
Safeguards makeSafeguards(const Project& project, const Scenario& scenario,
                          std::optional<std::size_t> draws = std::nullopt,
                          const FitControl& control = {});

/// Only what the project's criterion needs, for many people whose plans are merely counted.
[[nodiscard]] Result<Safeguards>
safeguardsOfCriterion(const Project& project, const Scenario& scenario, const FitControl& control);

/// How much less likely improvement would be without one of a plan's changes.
struct StepGain {
    NodeId node{};
    double gain = 0;
    Interval interval;
};

/// A reason not to take a plan's figure at its word.
struct Doubt : Diagnostic {
    /// Its sentence, with the variables' own names.
    std::string text;
};

/// How far a plan of a project with a table can be trusted.
struct PlanTrust {
    std::optional<PlanIntervals> intervals;
    std::vector<Doubt> doubts;
    /// If the plan leads where the data has no one.
    std::optional<Diagnostic> extrapolation;
    /// For each change, if there are intervals.
    std::vector<StepGain> steps;
    /// For a person with gaps: which of them matters most.
    std::optional<Diagnostic> measuring;

    /// Only where it is asked for: see `slackOf`.
    std::vector<Slack> slack;

    /// Of every kind.
    std::vector<Diagnostic> diagnostics() const;
};

/// For each of one person's plans, as far as the safeguards can tell. After a stop request it is
/// empty.
[[nodiscard]] Result<std::vector<PlanTrust>> trustIn(std::span<const Plan> plans, Method method,
                                                     const Values& person, const Context& context,
                                                     const Safeguards& safeguards,
                                                     const std::stop_token& stop = {});

/// A warning, if drawing from the posterior has failed.
std::optional<Diagnostic> missingIntervals(const Safeguards& safeguards);

} // namespace icr
