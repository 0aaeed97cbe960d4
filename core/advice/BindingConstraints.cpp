#include "core/advice/BindingConstraints.h"
#include "core/project/document/Unchangeable.h"

namespace icr {
namespace {

using Rule = BindingConstraint::Rule;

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
    case Rule::Support:
        return std::exchange(context.support, nullptr) != nullptr;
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
    context.support.reset();
    context.constraints.clear();
    return true;
}

} // namespace

std::vector<BindingConstraint> findBindingConstraints(const Context& context, const Values& person,
                                                      RecourseOptions options,
                                                      const Criterion& criterion, double reached,
                                                      const std::stop_token& stop,
                                                      const std::vector<NodeId>& given)
{
    const Method method = options.method;
    options.wholeFront = false;
    options.outOfReach = OutOfReach::MostConfident;
    const std::vector<NodeId> changeable = changeableFeatures(context.model, given);
    std::vector<BindingConstraint> bindings;
    const auto attempt = [&](Rule rule, NodeId node) {
        Context freed = context;
        if (stop.stop_requested() || !lift(freed, rule, node, changeable)) {
            return;
        }
        if (const auto found = findRecourse(freed, person, options, {stop}, criterion)) {
            const Recommendation& best = found->recommendations.front();
            if (best.status == Status::Found ||
                (rule == Rule::Together && best.plan.assured() > reached + 0.005)) {
                bindings.push_back({rule, node, best});
            }
        }
    };
    for (const NodeId node : changeable) {
        if (!aimsAtImprovement(method) || context.model.role(node) == CausalRole::Cause ||
            !criterion.rivals.empty()) {
            for (const Rule rule : {Rule::Lock, Rule::Direction, Rule::Min, Rule::Max,
                                    Rule::LargestMove, Rule::Bans}) {
                attempt(rule, node);
            }
        }
    }
    attempt(Rule::Cap, {});
    attempt(Rule::Constraints, {});
    attempt(Rule::Support, {});
    if (aimsAtImprovement(method)) {
        attempt(Rule::Evidence, {});
    }
    if (bindings.empty()) {
        attempt(Rule::Together, {});
    }
    std::ranges::stable_sort(
        bindings, {}, [](const BindingConstraint& binding) { return binding.without.plan.cost; });
    return bindings;
}

} // namespace icr
