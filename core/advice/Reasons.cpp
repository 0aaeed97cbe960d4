#include "core/advice/Reasons.h"

#include "core/recourse/RecourseSearch.h"
#include "core/recourse/confidence/Constraints.h"

#include <algorithm>

namespace icr {
namespace {

/// If it takes no search to tell.
std::optional<DiagnosticCode> plainReason(NodeId node, const Forecast& forecast, Method method)
{
    using enum DiagnosticCode;
    const Context& context = forecast.context();
    const auto isIn = [node](const ActionSpace& space) {
        return std::ranges::count(space.axes(), node, &Axis::node) > 0;
    };
    const bool improves = aimsAtImprovement(method);
    for (const auto& [holds, code] :
         {std::pair{context.model.definition(node).computed, WhyComputed},
          {context.rules[node].change == Permission::Locked, WhyLocked},
          {improves && context.model.role(node) != CausalRole::Cause, WhyNoCause},
          {isGap(forecast.person()[node]), WhyMissing},
          {!isIn(ActionSpace(context, forecast.person(), method)), WhyNoRoom},
          {!isIn(actionSpaceOf(forecast, method)), WhyNotShown}}) {
        if (holds) {
            return code;
        }
    }
    return std::nullopt;
}

} // namespace

Result<Diagnostic> whyNot(NodeId node, const Recommendation& recommendation, const Context& context,
                          const Values& person, RecourseOptions options,
                          const std::stop_token& stop)
{
    const Model& model = context.model;
    Diagnostic reason{.code = DiagnosticCode::WhyInPlan, .variables = {model.name(node)}};
    const auto forecast = Forecast::of(context, person);
    ICR_TRY(forecast);
    if (std::ranges::count(recommendation.plan.action, node, &Change::node) > 0) {
        return reason;
    }
    if (const auto code = plainReason(node, *forecast, options.method)) {
        reason.code = *code;
        return reason;
    }
    const auto cheapestFor = [&](double chance, const Context& rules) {
        options.targets = {std::clamp(chance, 1e-9, 1 - 1e-9)};
        return findRecourse(rules, person, options, {stop}).map([](const Recourse& found) {
            return found.recommendations.front().plan;
        });
    };
    options = {.method = options.method, .search = options.search};
    // The members of a category move together.
    Context alone = context;
    for (const NodeId other : model.features()) {
        if (other != node && (model.category(node).empty() || person[other] != 1 ||
                              model.category(other) != model.category(node))) {
            // A lock would also narrow the bounds of what it causes.
            alone.rules[other].never = {Ban()};
        }
    }
    const auto own = cheapestFor(
        recommendation.status == Status::Found ? recommendation.target : allButSure, alone);
    ICR_TRY(own);
    const auto step = std::ranges::find(own->action, node, &Change::node);
    if (step == own->action.end()) {
        reason.code = DiagnosticCode::WhyNoHelp;
        reason.texts = {context.support ? "keeps to the rules and stays where the table has people"
                                        : "the rules allow"};
        return reason;
    }
    const auto other = recommendation.status != Status::Unreachable &&
                               own->confidence.value >= recommendation.target
                           ? recommendation.plan
                           : cheapestFor(own->confidence.value - 1e-9, context);
    ICR_TRY(other);
    reason.code = other->cost < 0.99 * own->cost && (options.method != Method::Ce ||
                                                     own->confidence.value >= context.threshold)
                      ? DiagnosticCode::WhyDearer
                      : DiagnosticCode::WhyTooWeak;
    reason.texts = {model.format(node, person[node], 4), model.format(node, step->value, 4)};
    reason.numbers = {100 * own->confidence.value, own->cost, own->cost - other->cost};
    return reason;
}

std::vector<Slack> slackOf(const Action& action, Method method, const Context& context,
                           const Values& person)
{
    constexpr Move probes = 8;
    auto forecast = Forecast::of(context, person);
    const auto chanceOf = [&](const Action& tried) {
        return forecast->confidence(tried, method, Precision::Search).value_or(Estimate()).value;
    };
    std::vector<Slack> slacks;
    for (std::size_t at = 0; at < action.size() && forecast; ++at) {
        const NodeId node = action[at].node;
        const Axis axis(context, person, node);
        const Move from = axis.nearest(action[at].value);
        if (axis.unordered() || from == 0) {
            continue;
        }
        const int way = from > 0 ? 1 : -1;
        const auto room = static_cast<Move>(std::min<double>(
            way * ((way > 0 ? axis.highest() : axis.lowest()) - from), 4 * axis.spread()));
        const double needed = chanceOf(action) - 1e-4;
        Action further = action;
        Move reached = 0;
        for (Move length = 0; length < room; reached = length) {
            length = std::min(room, length + (room + probes - 1) / probes);
            further[at].value = axis.value(from + way * length);
            if (chanceOf(further) < needed || !rulesBrokenAfter(*forecast, further).empty()) {
                break;
            }
        }
        if (reached > 0) {
            slacks.push_back({node, axis.value(from + way * reached), reached == room});
        }
    }
    return slacks;
}

} // namespace icr
