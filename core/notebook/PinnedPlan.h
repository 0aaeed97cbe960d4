#pragma once

#include "core/advice/Safeguards.h"
#include "core/notebook/NotedPerson.h"

namespace icr {

struct PinnedStep {
    NotedValue change;
    /// Before and afterwards, as the user read them.
    std::string from;
    std::string to;

    bool operator==(const PinnedStep&) const = default;
};

/// A plan as it was when the user pinned it. It can be shown whatever becomes of the project.
struct PinnedPlan {
    std::string name;
    std::string note;
    NotedPerson person;
    Method method = Method::IcrIndividual;
    double target = 0.9;
    /// How it came about, such as "cautious". Empty for an ordinary recommendation.
    std::string origin;
    std::vector<PinnedStep> steps;
    double cost = 0;
    /// q: the chance of the favourable outcome without the action.
    double favourable = 0;
    Estimate improvement;
    Estimate acceptance;
    /// Around the improvement.
    std::optional<Interval> interval;
    /// What the user was warned of, if anything.
    std::string warning;
    /// The project that gave the figures. Null if it was already out of date when it was saved.
    std::shared_ptr<const Project> basis;
};

/// Fails if the project has lost a variable that the plan changes.
[[nodiscard]] Result<Action> recallAction(const PinnedPlan& pin, const Project& project);

/// Whether an edit has touched anything that the figures rest on.
bool isOutdated(const PinnedPlan& pin, const Project& project);

struct PinReview {
    /// Also if the file was edited by hand, and so the figures no longer come out.
    bool modelChanged = false;
    /// The same action for the same person under the project as it is.
    Result<Plan> now;
    /// Whether that has the pinned figures, up to the sampling error.
    bool figuresHold = false;
    /// The action rules that it breaks now, each in words.
    std::vector<Diagnostic> brokenRules;
};

/// The context is that of the project's scenario, or else the reason why there is none.
PinReview reviewPin(const PinnedPlan& pin, const Project& project,
                    const Result<const Context*>& context);

} // namespace icr
