#include "core/notebook/PinnedPlan.h"

#include "core/base/Text.h"
#include "core/project/document/Invalidation.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "core/recourse/confidence/Forecast.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

/// A search may have settled a sampled figure on a larger sample than a review draws.
bool agree(const Estimate& a, const Estimate& b)
{
    const double slack =
        a.exact && b.exact ? 1e-7 : 0.002 + 6 * (a.standardError + b.standardError);
    return std::abs(a.value - b.value) <= slack;
}

Result<Plan> assessAgain(const PinnedPlan& pin, const Project& project, const Context& context)
{
    const auto person = recallValues(pin.person, project);
    ICR_TRY(person);
    const auto action = recallAction(pin, project);
    ICR_TRY(action);
    for (const Change& change : *action) {
        ICR_TRY(context.model.checkValue(change.node, change.value));
    }
    auto forecast = Forecast::of(context, *person);
    ICR_TRY(forecast);
    return forecast->assess(*action, pin.method);
}

} // namespace

Result<Action> recallAction(const PinnedPlan& pin, const Project& project)
{
    Action action;
    for (const PinnedStep& step : pin.steps) {
        const auto found =
            std::ranges::find(project.variables, step.change.id, &ProjectVariable::id);
        if (found == project.variables.end() || found->definition.name == project.outcome) {
            return fail("{} is no longer a feature", quote(step.change.name));
        }
        action.push_back({nodeAt(static_cast<std::size_t>(found - project.variables.begin())),
                          step.change.value});
    }
    std::ranges::sort(action, {}, &Change::node);
    return action;
}

bool isOutdated(const PinnedPlan& pin, const Project& project)
{
    return !pin.basis || invalidatedBy(*pin.basis, project).scenario();
}

PinReview reviewPin(const PinnedPlan& pin, const Project& project,
                    const Result<const Context*>& context)
{
    PinReview review{.now = context.and_then(
                         [&](const Context* own) { return assessAgain(pin, project, *own); })};
    review.figuresHold = review.now && std::abs(review.now->cost - pin.cost) <= 1e-7 * pin.cost &&
                         agree(review.now->improvement, pin.improvement) &&
                         agree(review.now->acceptance, pin.acceptance);
    if (review.now) {
        review.brokenRules =
            brokenRules(**context, *recallValues(pin.person, project), review.now->action);
    }
    review.modelChanged = isOutdated(pin, project) || !review.figuresHold;
    return review;
}

} // namespace icr
