#pragma once

#include "core/advice/Safeguards.h"

namespace icr {

/// Whether the lower end of a plan's interval must reach the target.
enum class Caution {
    Off,
    /// For ICR on a fitted model. If the refits failed, the plan is the ordinary one, with a
    /// warning.
    WherePossible,
    /// Advice that cannot be cautious is refused.
    Required,
};

inline Caution cautionOf(const Project& project)
{
    return project.cautious ? Caution::WherePossible : Caution::Off;
}

struct AdviceRequest {
    RecourseOptions search;
    Caution caution = Caution::Off;
    /// A search that was made for this person and method, with its whole front. It is used in place
    /// of a new one: a target that it did not aim at gets a point of its front.
    const Recourse* earlier = nullptr;
    std::stop_token stop;
    std::function<void(SearchProgress)> onGeneration;
};

struct AdvisedPlan {
    Recommendation recommendation;
    PlanTrust trust;
};

struct PersonAdvice {
    /// One for each target.
    std::vector<AdvisedPlan> plans;
    /// Whether they are cautious.
    bool cautious = false;
    /// The ordinary search. It has a front if one was asked for or needed.
    Recourse search;
    /// About this person's plans, for the user. See also each plan's doubts, and
    /// `missingIntervals`.
    std::vector<std::string> warnings;
};

/// The error that `advise` would give every person for this caution, if any.
[[nodiscard]] Result<void> checkCaution(Caution caution, Method method,
                                        const Safeguards& safeguards);

/// Finished advice: the plans, their intervals, caution and warnings. The window, the command line,
/// the figures and the study all get theirs here. After a stop request it is the best found until
/// then.
[[nodiscard]] Result<PersonAdvice> advise(const Values& person, const Context& context,
                                          const Safeguards& safeguards,
                                          const AdviceRequest& request);

/// The same from nothing but a project, with its method, target, search and caution. For several
/// people, it is far quicker to make the scenario and the safeguards once. It refuses a person who
/// lies far outside the table.
[[nodiscard]] Result<PersonAdvice> advise(const Values& person, const Project& project,
                                          const FitControl& control = {});

} // namespace icr
