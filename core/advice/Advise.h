#pragma once

#include "core/advice/Safeguards.h"

namespace icr {

/// All that decides a person's advice, beside the project's model and rules.
struct AdviceRequest {
    /// The method, the goal and the settings of the search.
    RecourseOptions search;
    /// Whether the lower end of a plan's interval must reach the target.
    bool cautious = false;
    /// Whether a plan must hold under every rival graph too.
    bool robust = false;
};

inline constexpr double usualAcceptance = 0.9;
/// The chance with which someone who is advised must be accepted too: the project's, or else the
/// usual one for a given classifier, which will not be trained again to see a real improvement. The
/// study asks only for the project's.
std::optional<double> acceptanceWanted(const Project& project);

/// What the project is set to, with its own method unless another is given. Its caution is for ICR
/// on a model that was fitted.
AdviceRequest requestOf(const Project& project, const Model& model,
                        std::optional<Method> method = std::nullopt);

/// The models that the request's plans must hold under. It fails if the safeguards lack them.
[[nodiscard]] Result<Criterion> criterionOf(const AdviceRequest& request,
                                            const Safeguards& safeguards);

struct AdvisedPlan {
    Recommendation recommendation;
    PlanTrust trust;
};

struct PersonAdvice {
    /// One for each target.
    std::vector<AdvisedPlan> plans;
    /// With the front, if that was asked for, and the diagnostics that hold for all of the plans.
    Recourse search;
};

/// Finished advice. The window, the command line, the figures, the study and the audit all get
/// theirs here. It refuses a person who lies far outside the table. After a stop request it is the
/// best found until then.
[[nodiscard]] Result<PersonAdvice> advise(const Values& person, const Context& context,
                                          const Safeguards& safeguards,
                                          const AdviceRequest& request,
                                          const SearchControl& control = {});

/// The same from nothing but a project. For several people, it is far quicker to make the scenario
/// and the safeguards once.
[[nodiscard]] Result<PersonAdvice> advise(const Values& person, const Project& project,
                                          const FitControl& control = {});

} // namespace icr
