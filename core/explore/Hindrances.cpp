#include "core/explore/Hindrances.h"
#include "core/project/editing/DefaultRules.h"
#include "core/trust/Cautious.h"

namespace icr {
namespace {

using Rule = Hindrance::Rule;

/// To be younger is no advice.
std::vector<NodeId> changeableFeatures(const Model& model, const std::vector<NodeId>& given)
{
    std::vector<NodeId> features = model.features();
    std::erase_if(features, [&](NodeId node) {
        return soundsUnchangeable(model.name(node)) || std::ranges::count(given, node) > 0;
    });
    return features;
}

/// Returns whether there was such a rule.
bool lift(Context& context, Rule rule, NodeId node, const std::vector<NodeId>& changeable)
{
    ActionRule& own = context.rules[node];
    const bool locked = own.change == Permission::Locked;
    switch (rule) {
    case Rule::Lock:
    case Rule::Direction:
        return locked == (rule == Rule::Lock) &&
               std::exchange(own.change, Permission::Any) != Permission::Any;
    case Rule::Min:
        return !locked && std::exchange(own.min, std::nullopt).has_value();
    case Rule::Max:
        return !locked && std::exchange(own.max, std::nullopt).has_value();
    case Rule::LargestMove:
        return !locked && std::exchange(own.largestMove, std::nullopt).has_value();
    case Rule::Bans:
        return !locked && !std::exchange(own.never, {}).empty();
    case Rule::Evidence:
        return std::exchange(context.evidence, nullptr) != nullptr;
    case Rule::Constraints:
        return !std::exchange(context.constraints, {}).empty();
    case Rule::Cap:
        return std::exchange(context.maxChanges, std::nullopt).has_value();
    case Rule::Together:
        break;
    }
    for (const NodeId feature : changeable) {
        const ActionRule& old = context.rules[feature];
        context.rules[feature] = {.cost = old.cost, .step = old.step, .pricing = old.pricing};
    }
    context.maxChanges.reset();
    context.evidence.reset();
    context.constraints.clear();
    return true;
}

using BestUnder = std::function<Result<Recommendation>(const Context&)>;

std::vector<Hindrance> liftEach(const Context& context, Method method, double reached,
                                const std::stop_token& stop, const std::vector<NodeId>& given,
                                const BestUnder& bestUnder)
{
    const std::vector<NodeId> changeable = changeableFeatures(context.model, given);
    std::vector<Hindrance> hindrances;
    const auto attempt = [&](Rule rule, NodeId node) {
        Context freed = context;
        if (stop.stop_requested() || !lift(freed, rule, node, changeable)) {
            return;
        }
        if (const auto found = bestUnder(freed)) {
            const Recommendation& best = *found;
            if (best.status == Status::Found ||
                (rule == Rule::Together && best.plan.confidence.value > reached + 0.005)) {
                hindrances.push_back({rule, node, best});
            }
        }
    };
    for (const NodeId node : changeable) {
        if (!aimsAtImprovement(method) || context.model.role(node) == CausalRole::Cause) {
            for (const Rule rule : {Rule::Lock, Rule::Direction, Rule::Min, Rule::Max,
                                    Rule::LargestMove, Rule::Bans}) {
                attempt(rule, node);
            }
        }
    }
    attempt(Rule::Cap, {});
    attempt(Rule::Constraints, {});
    if (aimsAtImprovement(method)) {
        attempt(Rule::Evidence, {});
    }
    if (hindrances.empty()) {
        attempt(Rule::Together, {});
    }
    std::ranges::stable_sort(
        hindrances, {}, [](const Hindrance& hindrance) { return hindrance.without.plan.cost; });
    return hindrances;
}

} // namespace

std::vector<Hindrance> findHindrances(const Context& context, const Values& person,
                                      RecourseOptions options, double reached,
                                      const std::stop_token& stop, const std::vector<NodeId>& given)
{
    options.wholeFront = false;
    return liftEach(context, options.method, reached, stop, given, [&](const Context& freed) {
        return findRecourse(freed, person, options, stop).map([](const Recourse& found) {
            return found.recommendations.front();
        });
    });
}

std::vector<Hindrance> findCautiousHindrances(const Context& context, const ModelRefits& refits,
                                              const Values& person, const RecourseOptions& options,
                                              double reached, const std::stop_token& stop,
                                              const std::vector<NodeId>& given)
{
    return liftEach(context, options.method, reached, stop, given, [&](const Context& freed) {
        return findCautiousRecourse(freed, refits, person, options, stop)
            .map([&](const Recourse& found) {
                Recommendation best = found.recommendations.front();
                best.plan.confidence.value =
                    cautiousFront(refits, person, options.method, {best.plan}).front().confidence;
                return best;
            });
    });
}

} // namespace icr
