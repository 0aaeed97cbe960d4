#pragma once

#include "core/advice/Advise.h"
#include "core/advice/MethodRuns.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// An action that the user chose.
struct ChosenAction {
    Action action;
    PlanSource source = PlanSource::WhatIf;
    /// If a search has confirmed it.
    std::optional<Estimate> confidence;
};

/// All that decides which plan is shown.
struct PlanRequest {
    Question question;
    /// With none, the plan is the run's recommendation.
    std::optional<ChosenAction> chosen;
    MethodRun run;
    /// As far as they have been made.
    std::shared_ptr<const Safeguards> safeguards;
    /// Whether the advice is searched for even without a run.
    bool needsNoRun = false;
};

/// Whether all is there that the advice starts from. A cancelled search is not taken up again, so
/// it answers only what it was asked.
bool canAdvise(const Question& question, const MethodRun& run);

/// The advice without its intervals and doubts, where it can be given.
[[nodiscard]] Result<Recommendation> recommend(const Question& question, const MethodRun& run,
                                               const std::stop_token& stop);

/// The question's target or, once the run has ended, the one that its aim comes to.
double targetOf(const Question& question, const MethodRun& run);

/// The chance of both acceptance and the favourable outcome.
double acceptedAndWell(const PersonCase& person, const Plan& plan);

/// Any thread may call this.
[[nodiscard]] Result<ShownPlan> workOutPlan(const PlanRequest& request,
                                            const std::stop_token& stop);

} // namespace icr::ui
