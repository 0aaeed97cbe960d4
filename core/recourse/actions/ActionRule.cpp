#include "core/recourse/actions/ActionRule.h"

#include "core/base/Numbers.h"
#include <algorithm>

namespace icr {
namespace {

constexpr double highestCost = 1e100;

} // namespace

double defaultStep(const Summary& values)
{
    // Past 2^53 every number is whole, and a step of 1 would vanish in rounding.
    const bool countable = values.whole && std::max(-values.min, values.max) < 1e15;
    return countable ? 1 : roundStep(values.scale() / 10);
}

ActionRule defaultRule(ValueKind kind, const Summary& values)
{
    ActionRule rule{.cost = kind == ValueKind::Unordered
                                ? 1
                                : roundToDigits(std::min(1 / values.scale(), highestCost), 4)};
    if (!hasLevels(kind)) {
        rule.step = defaultStep(values);
        rule.min = values.firstPercentile;
        rule.max = values.lastPercentile;
    }
    return rule;
}

bool ActionRule::bans(double now, double next) const
{
    return std::ranges::any_of(never, [&](const Ban& ban) { return ban.covers(now, next); });
}

Result<void> validate(const ActionRule& rule, ValueKind kind)
{
    const double smallest = rule.smallestMove.value_or(0);
    if (!(smallest >= 0 && std::isfinite(smallest))) {
        return fail("its smallest move must be 0 or more, not {}", smallest);
    }
    if (const double largest = rule.largestMove.value_or(Domain::unbounded);
        !(largest > 0 && largest >= smallest)) {
        return fail("its largest move must be above 0 and at least its smallest move, {}, not {}",
                    smallest, largest);
    }
    if (!hasLevels(kind) &&
        std::ranges::any_of(rule.never, [](const Ban& ban) { return ban.to.has_value(); })) {
        return fail("it is a number, and only a level can be ruled out as a target; give it bounds "
                    "instead");
    }
    if (!rule.only.empty() && (hasLevels(kind) || !std::ranges::is_sorted(rule.only))) {
        return fail("only a number can have a list of values, and they must rise");
    }
    if (!(rule.cost >= 0 && rule.cost <= highestCost)) {
        return fail("its cost must be from 0 to 1e100, not {}", rule.cost);
    }
    const double step = rule.step.value_or(1);
    if (!(step > 0 && std::isfinite(step))) {
        return fail("its step must be above 0, not {}", step);
    }
    if (kind != ValueKind::Continuous && step != std::floor(step)) {
        return fail("it takes only whole values, so its step must be whole, not {}", step);
    }
    if (!(rule.min.value_or(-Domain::unbounded) <= rule.max.value_or(Domain::unbounded))) {
        return fail("its min {} must not be above its max {}",
                    rule.min.value_or(-Domain::unbounded), rule.max.value_or(Domain::unbounded));
    }
    if (kind == ValueKind::Unordered &&
        (rule.change == Permission::Up || rule.change == Permission::Down || step != 1)) {
        return fail("its levels have no order, so it can have no direction and no step but 1");
    }
    return {};
}

} // namespace icr
