#pragma once

#include "core/recourse/actions/Context.h"
#include "core/recourse/actions/Method.h"
#include "core/recourse/actions/Plan.h"

namespace icr {

/// All that there is to show of one action for one person.
struct Appraisal {
    Plan plan;
    /// q and h, before the action.
    double favourable = 0;
    double score = 0;
    std::vector<Consequence> consequences;

    /// The feature's value afterwards: as it is set, as it is expected to follow, or as it was.
    double valueAfter(NodeId node, const Values& person) const;
};

/// A confidence that a search has confirmed is kept, so that the figures agree with the search's.
[[nodiscard]] Result<Appraisal> appraise(const Context& context, const Values& person,
                                         const Action& action, Method method,
                                         std::optional<Estimate> knownConfidence = std::nullopt);

/// The chance that the individualized post-recourse predictor accepts the person afterwards.
[[nodiscard]] Result<double> acceptanceByPredictor(const Context& context, const Values& person,
                                                   const Action& action);

/// A plan that takes less than this share off a person's risk brings no real improvement.
inline constexpr double leastRealGain = 0.1;

/// Whether a plan is likely to be accepted and brings no real improvement, for someone whose chance
/// is `before`. Whoever meets the target before and after has no need to improve.
bool gamesClassifier(const Plan& plan, double before, double target);

/// The action with the feature set to a value. Its own value leaves it untouched.
Action withChange(Action action, Change change, const Values& person);
/// The same, where entering a member of a category leaves the others. Leaving one alone does
/// nothing if everyone is in one of them.
Action withChange(Action action, Change change, const Values& person, const Context& context);

} // namespace icr
