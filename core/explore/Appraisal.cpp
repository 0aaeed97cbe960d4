#include "core/explore/Appraisal.h"

#include "core/model/LinkedValues.h"
#include "core/recourse/ActionSpace.h"
#include "core/recourse/Forecast.h"

namespace icr {

double Appraisal::valueAfter(NodeId node, const Values& person) const
{
    if (const auto set = std::ranges::find(plan.action, node, &Change::node);
        set != plan.action.end()) {
        return set->value;
    }
    const auto follows = std::ranges::find(consequences, node, &Consequence::node);
    return follows == consequences.end() ? person[node] : follows->value;
}

Result<Appraisal> appraise(const Context& context, const Values& person, const Action& action,
                           Method method, std::optional<Estimate> knownConfidence)
{
    auto forecast = Forecast::of(context, person);
    ICR_TRY(forecast);
    auto explained = forecast->explain(action, method, knownConfidence);
    ICR_TRY(explained);
    std::erase_if(explained->consequences,
                  [](const Consequence& follows) { return follows.chanceOfChange < 1e-9; });
    return Appraisal{std::move(explained->plan),
                     forecast->abduction().chanceOf(Outcome::Favourable), forecast->score({}),
                     std::move(explained->consequences)};
}

Result<double> acceptanceByPredictor(const Context& context, const Values& person,
                                     const Action& action)
{
    const auto abduction = Abduction::of(context.model, person);
    ICR_TRY(abduction);
    double accepted = 0;
    Values after = person;
    const auto replicates =
        Propagation(*abduction, *context.draws, Scope::Individual, Reach::Features)
            .run(action, Precision::Confirm, [&](const Futures& futures) {
                for (std::size_t lane = 0; lane < futures.count; ++lane) {
                    for (const NodeId node : context.model.features()) {
                        after[node] = futures.values[node][lane];
                    }
                    if (abduction->predictAfter(action, after).value_or(0) >= context.threshold) {
                        accepted += futures.share * futures.weights[lane];
                    }
                }
            });
    ICR_TRY(replicates);
    return std::min(1.0, accepted / static_cast<double>(std::max<std::size_t>(*replicates, 1)));
}

bool gamesClassifier(const Model& model, const Plan& plan, double target)
{
    const bool touchesCause = std::ranges::any_of(plan.action, [&](const Change& change) {
        return model.role(change.node) == CausalRole::Cause;
    });
    const bool asAsked = actsOnCausesOnly(model, plan.action) && plan.improvement.value >= target;
    return !plan.action.empty() && !asAsked && plan.acceptance.value >= 0.75 &&
           (plan.acceptance.value - plan.improvement.value >= 0.3 ||
            (!touchesCause && plan.improvement.value < target));
}

Action withChange(Action action, Change change, const Values& person)
{
    std::erase_if(action, [&](const Change& other) { return other.node == change.node; });
    if (change.value != person[change.node]) {
        action.push_back(change);
    }
    std::ranges::sort(action, {}, &Change::node);
    return action;
}

Action withChange(Action action, Change change, const Values& person, const Context& context)
{
    const Model& model = context.model;
    action = withChange(withoutStep(model, std::move(action), change.node), change, person);
    if (change.value == 0 && isExhaustive(context, change.node)) {
        return withoutStep(model, std::move(action), change.node);
    }
    completeSwaps(model, person, action);
    return action;
}

} // namespace icr
