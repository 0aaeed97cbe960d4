#include "core/recourse/actions/ActionSpace.h"

#include "core/base/DiagnosticWords.h"
#include "core/model/LinkedValues.h"

namespace icr {
namespace {

/// In steps: what rounding may put between a grid value and a bound that it is meant to meet.
constexpr double slack = 1e-7;
/// No move costs more, so that the sum over a thousand variables is still a number.
constexpr double dearestMove = 1e304;

Move toMove(double count, Move most)
{
    return count >= most ? most : count > 0 ? static_cast<Move>(count) : 0;
}

/// Entering another member of a category takes leaving one's own, which is a step by itself only if
/// there are people who are in none.
bool mayMoveInCategory(const Context& context, const Values& person, NodeId node)
{
    const std::optional<NodeId> held = heldMember(context.model, person, node);
    if (!held) {
        return true;
    }
    const ActionRule& rule = context.rules[*held];
    if (rule.change == Permission::Locked || rule.change == Permission::Up || rule.bans(1, 0)) {
        return false;
    }
    return node != *held || !isExhaustive(context, node);
}

} // namespace

Axis::Axis(const Context& context, const Values& person, NodeId node)
    : m_node(node), m_origin(person[node]), m_step(context.step(node)),
      m_stepCost(std::min(context.rules[node].cost * m_step, 2 * dearestMove)),
      m_spread(std::clamp(context.summaries[node].deviation / m_step, 1.0, double(farthest))),
      m_unordered(context.model.kind(node) == ValueKind::Unordered)
{
    constexpr double largest = 1e307;
    const double origin = m_origin;
    const ActionRule rule = context.ruleFor(person, node);
    const Domain& domain = context.model.domain(node);
    m_min = std::max(rule.min.value_or(-largest), domain.min);
    m_max = std::min(rule.max.value_or(largest), domain.max);
    const bool endsBelow = rule.hasSoftMin() && m_min <= context.summaries[node].min;
    const bool endsAbove = rule.hasSoftMax() && m_max >= context.summaries[node].max;
    m_min = rule.hasSoftMin() ? std::min(m_min, origin) : m_min;
    m_max = rule.hasSoftMax() ? std::max(m_max, origin) : m_max;
    if (const double digits = 11 - std::floor(std::log10(std::max(std::abs(origin), m_step)));
        digits >= 0 && digits <= 22) {
        m_decimals = std::pow(10, digits);
    }
    const bool movable = m_min <= m_max && origin + m_step > origin;
    if (movable && (rule.change == Permission::Any || rule.change == Permission::Up)) {
        m_up = sideBetween(m_min - origin, m_max - origin, rule, endsAbove);
    }
    if (movable && (rule.change == Permission::Any || rule.change == Permission::Down)) {
        m_down = sideBetween(origin - m_max, origin - m_min, rule, endsBelow);
    }
    if (const EmpiricalCdf* cdf = context.effortScale(node)) {
        m_cdf = {context.cdfs, cdf};
        m_effortCost = rule.cost * cdf->scale();
    }
    for (const int direction : {1, -1}) {
        const bool listsLevels = hasLevels(context.model.kind(node)) && !rule.never.empty();
        const Permission against = direction > 0 ? Permission::Down : Permission::Up;
        if (!listsLevels && movable && rule.bans(origin, value(direction))) {
            m_up = m_down = {};
        } else if ((listsLevels || !rule.only.empty()) && movable && rule.change != against &&
                   rule.change != Permission::Locked) {
            listValues(direction, rule);
        }
    }
}

void Axis::listValues(int direction, const ActionRule& rule)
{
    std::vector<double> values;
    for (Move length = 1; rule.only.empty() && length <= side(direction).count; ++length) {
        values.push_back(value(direction * length));
    }
    std::erase_if(values, [&](double own) { return rule.bans(m_origin, own); });

    std::ranges::copy_if(rule.only, std::back_inserter(values), [&](double own) {
        const double distance = direction * (own - m_origin);
        return own >= m_min && own <= m_max && distance > 0 &&
               distance >= rule.smallestMove.value_or(0) &&
               distance <= rule.largestMove.value_or(distance);
    });
    std::ranges::sort(values, {}, [&](double own) { return std::abs(own - m_origin); });
    (direction > 0 ? m_up : m_down) = Side{0, static_cast<Move>(values.size()), values};
}

double Axis::stepsOf(Move move) const
{
    const Side& own = side(move);
    return !own.values.empty()                       ? std::abs(value(move) - m_origin) / m_step
           : own.last && std::abs(move) >= own.count ? *own.last
                                                     : std::abs(move) + own.skipped;
}

template <class Holds>
Move Axis::longestWhere(int direction, Holds holds) const
{
    Move low = 0;
    for (Move high = side(direction).count; low < high;) {
        const Move middle = high - (high - low) / 2;
        if (holds(direction * middle)) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return direction * low;
}

Axis::Side Axis::sideBetween(double nearDistance, double farDistance, const ActionRule& rule,
                             bool endsScale) const
{
    const double toEnd = farDistance / m_step;
    endsScale = endsScale && toEnd > slack && toEnd < farthest &&
                farDistance <= rule.largestMove.value_or(farDistance);
    if (!m_unordered) {
        nearDistance = std::max(nearDistance, rule.smallestMove.value_or(0));
        farDistance = std::min(farDistance, rule.largestMove.value_or(farDistance));
    }
    const double skipped = std::max(0.0, std::ceil(nearDistance / m_step - slack) - 1);
    const double affordable = m_stepCost > 0 ? dearestMove / m_stepCost : Domain::unbounded;
    const double steps = std::floor(std::min(farDistance / m_step + slack, affordable));
    const Move count = toMove(steps - skipped, farthest);
    if (endsScale && toEnd <= affordable && (count == 0 || toEnd > steps + slack)) {
        return {skipped, count + 1, {}, toEnd};
    }
    return {skipped, count};
}

double Axis::value(Move move) const
{
    if (move == 0) {
        return m_origin;
    }
    const Side& own = side(move);
    if (!own.values.empty()) {
        return own.values[static_cast<std::size_t>(std::min(std::abs(move), own.count) - 1)];
    }
    if (own.last && std::abs(move) >= own.count) {
        return move > 0 ? m_max : m_min;
    }
    const double distance = stepsOf(move) * m_step;
    double result = move > 0 ? m_origin + distance : m_origin - distance;
    // 0.7 + 0.1 must be the 0.8 that is printed, or a threshold there would be on the wrong side.
    if (m_decimals > 0) {
        const double decimal = std::rint(result * m_decimals) / m_decimals;
        result = std::abs(decimal - result) <= 5e-16 * (std::abs(m_origin) + distance) ? decimal
                                                                                       : result;
    }
    return std::clamp(std::abs(result) < 1e-12 * distance ? 0 : result, m_min, m_max);
}

double Axis::cost(Move move) const
{
    if (move == 0) {
        return 0;
    }
    if (m_cdf) {
        return m_effortCost * m_cdf->effort(m_origin, value(move));
    }
    return m_unordered ? m_stepCost : m_stepCost * stepsOf(move);
}

Move Axis::farthestWithin(double budget, int direction) const
{
    const Side& own = side(direction);
    if (own.count == 0 || isCheaper(budget, cost(direction))) {
        return 0;
    }
    if (m_unordered || m_stepCost == 0) {
        return direction * own.count;
    }
    if (m_cdf || !own.values.empty() || own.last) {
        return longestWhere(direction, [&](Move move) { return !isCheaper(budget, cost(move)); });
    }
    return direction * toMove(std::floor(budget / m_stepCost + slack) - own.skipped, own.count);
}

Move Axis::crossing(double cut) const
{
    const int direction = m_origin <= cut ? 1 : -1;
    const Move last = longestWhere(
        direction, [&](Move move) { return (value(move) <= cut) == (m_origin <= cut); });
    return std::abs(last) < side(direction).count ? last + direction : 0;
}

Move Axis::nearest(double wanted) const
{
    const int direction = wanted > m_origin ? 1 : -1;
    const Move last =
        longestWhere(direction, [&](Move move) { return direction * (wanted - value(move)) >= 0; });
    const Move next = std::abs(last) < side(direction).count ? last + direction : last;
    return std::abs(value(next) - wanted) < std::abs(value(last) - wanted) ? next : last;
}

ActionSpace::ActionSpace(const Context& context, const Values& person, Method method,
                         const Context* narrowed)
    : m_person(person), m_maxChanges(context.maxChanges.value_or(maxVariables))
{
    std::vector<NodeId> features = context.model.features();
    if (context.searchesByName) {
        std::ranges::sort(features, {}, [&](NodeId node) { return context.model.name(node); });
    }
    for (const NodeId node : features) {
        if (!mayActOn(narrowed != nullptr ? *narrowed : context, method, node) ||
            !mayMoveInCategory(context, person, node)) {
            continue;
        }
        if (const Axis axis(context, person, node); axis.lowest() < axis.highest()) {
            m_axes.push_back(axis);
            if (!m_swaps && !context.model.category(node).empty()) {
                m_swaps = context.model;
            }
        }
    }
}

bool ActionSpace::withinCap(std::span<const Move> moves) const
{
    return m_maxChanges >= moves.size() ||
           moves.size() - static_cast<std::size_t>(std::ranges::count(moves, 0)) <= m_maxChanges;
}

double ActionSpace::cost(std::span<const Move> moves) const
{
    double sum = 0;
    for (std::size_t at = 0; at < moves.size(); ++at) {
        if (moves[at] != 0) {
            sum += m_axes[at].cost(moves[at]);
        }
    }
    return sum;
}

void ActionSpace::translate(std::span<const Move> moves, Action& action) const
{
    action.clear();
    for (std::size_t at = 0; at < moves.size(); ++at) {
        if (moves[at] != 0) {
            action.push_back({m_axes[at].node(), m_axes[at].value(moves[at])});
        }
    }
    if (!std::ranges::is_sorted(action, {}, &Change::node)) {
        std::ranges::sort(action, {}, &Change::node);
    }
    if (m_swaps) {
        completeSwaps(*m_swaps, m_person, action);
    }
}

bool isExhaustive(const Context& context, NodeId node)
{
    double share = 0;
    for (const NodeId member : context.model.category(node)) {
        share += context.summaries[member].mean;
    }
    return share > 1 - 1e-9;
}

bool mayActOn(const Context& context, Method method, NodeId node)
{
    const CausalRole role = context.model.role(node);
    return role != CausalRole::Outcome && !context.model.isHidden(node) &&
           context.rules[node].change != Permission::Locked &&
           !context.model.definition(node).computed &&
           (role == CausalRole::Cause || !aimsAtImprovement(method) ||
            std::ranges::count(context.rivalCauses, node) > 0);
}

Result<void> checkActionable(const Context& context, Method method)
{
    const Model& model = context.model;
    std::vector<std::string> named{model.name(model.outcome())};
    bool anyUnlocked = false;
    for (const NodeId node : model.features()) {
        if (mayActOn(context, method, node)) {
            return {};
        }
        anyUnlocked = anyUnlocked || context.rules[node].change != Permission::Locked;
        if (model.role(node) == CausalRole::Cause) {
            named.push_back(model.name(node));
        }
    }
    if (!anyUnlocked) {
        return fail("every feature is locked, so there is nothing to change; unlock at least one");
    }
    return refuse(named.size() == 1 ? DiagnosticCode::NoCauses : DiagnosticCode::CausesLocked,
                  named, {std::string(nameOf(method))});
}

} // namespace icr
