#include "core/recourse/confidence/BrokenRules.h"

#include "core/model/LinkedValues.h"
#include "core/recourse/confidence/Constraints.h"

namespace icr {
namespace {

std::optional<Diagnostic> ruleBrokenBy(Change change, const Values& person, const Context& context)
{
    using enum DiagnosticCode;
    constexpr double rounding = 1e-7;
    const auto [node, value] = change;
    const Model& model = context.model;
    const double before = person[node];
    const ActionRule rule = context.ruleFor(person, node);
    const double steps = (value - before) / context.step(node);
    const double length = model.kind(node) == ValueKind::Unordered ? gap : std::abs(value - before);
    const bool endsScale =
        (rule.hasSoftMin() && value == rule.min && value <= context.summaries[node].min) ||
        (rule.hasSoftMax() && value == rule.max && value >= context.summaries[node].max);
    const std::initializer_list<std::tuple<bool, DiagnosticCode, std::optional<double>>> checks{
        {model.definition(node).computed, RuleComputed, {}},
        {rule.change == Permission::Locked, RuleLocked, {}},
        {rule.change == Permission::Up && steps < 0, RuleOnlyUp, {}},
        {rule.change == Permission::Down && steps > 0, RuleOnlyDown, {}},
        {value < rule.min.value_or(value) && !(rule.hasSoftMin() && steps > 0), RuleMin, rule.min},
        {value > rule.max.value_or(value) && !(rule.hasSoftMax() && steps < 0), RuleMax, rule.max},
        {rule.bans(before, value), RuleBan, {}},
        {!rule.only.empty() && !std::ranges::binary_search(rule.only, value), RuleOnlyValues, {}},
        {length < rule.smallestMove.value_or(0) * (1 - rounding) && !endsScale, RuleSmallestMove,
         rule.smallestMove},
        {length > rule.largestMove.value_or(length) * (1 + rounding), RuleLargestMove,
         rule.largestMove},
        {std::abs(steps - std::round(steps)) > 1e-6 && !endsScale && rule.only.empty(), RuleStep,
         context.step(node)}};
    for (const auto& [broken, code, limit] : checks) {
        if (broken) {
            return warning(code, {model.name(node)},
                           {model.format(node, before), model.format(node, value)},
                           {limit.value_or(0)});
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Diagnostic> brokenRules(const Context& context, const Values& person,
                                    const Action& action)
{
    std::vector<Diagnostic> broken;
    for (const Change& change : action) {
        if (auto rule = ruleBrokenBy(change, person, context)) {
            broken.push_back(*std::move(rule));
        }
    }
    if (entersTwice(context.model, action)) {
        broken.push_back(warning(DiagnosticCode::RuleOneMember));
    }
    if (Result<Forecast> forecast = Forecast::of(context, person)) {
        std::ranges::move(rulesBrokenAfter(*forecast, action), std::back_inserter(broken));
    }
    if (stepsOf(context.model, action).size() > context.maxChanges.value_or(action.size())) {
        broken.push_back(warning(DiagnosticCode::RuleMostChanges, {}, {},
                                 {static_cast<double>(*context.maxChanges)}));
    }
    return broken;
}

} // namespace icr
