#include "core/advice/Appraisal.h"

#include "core/model/LinkedValues.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/Forecast.h"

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
            .run(action, Precision::Confirm, [&](const CounterfactualSamples& samples) {
                for (std::size_t lane = 0; lane < samples.count; ++lane) {
                    for (const NodeId node : context.model.features()) {
                        after[node] = samples.values[node][lane];
                    }
                    if (abduction->predictAfter(action, after).value_or(0) >= context.threshold) {
                        accepted += samples.share * samples.weights[lane];
                    }
                }
            });
    ICR_TRY(replicates);
    return std::min(1.0, accepted / static_cast<double>(std::max<std::size_t>(*replicates, 1)));
}

bool gamesClassifier(const Plan& plan, double before, double target)
{
    const double after = plan.improvement.value;
    return !plan.action.empty() && plan.acceptance.value >= std::min(0.5, target) &&
           after - before <= leastRealGain * (1 - before) && std::min(before, after) < target;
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
