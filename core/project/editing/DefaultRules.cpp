#include "core/project/editing/DefaultRules.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Extremes.h"
#include "core/data/MissingCodes.h"
#include "core/project/document/Unchangeable.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace icr {

namespace {

/// A level is rare if it has fewer rows than this, and under a twentieth of them.
constexpr std::size_t fewestRowsOfTarget = 20;

std::vector<Ban> bansOfLevels(const Column& column, const Weighting& weighting)
{
    std::vector<double> people(column.levels.size(), 0);
    double total = 0;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (!isGap(column.values[row])) {
            people[static_cast<std::size_t>(column.values[row])] += weighting.count(row);
            total += weighting.count(row);
        }
    }
    std::vector<Ban> bans;
    for (std::size_t level = 0; level < column.levels.size(); ++level) {
        const auto code = static_cast<double>(level);

        const bool nonAnswer = isNonAnswer(column.levels[level]);
        if (nonAnswer || (people[level] < fewestRowsOfTarget && 20 * people[level] < total)) {
            bans.push_back({.to = code});
        }
        if (nonAnswer) {
            bans.push_back({.from = code});
        }
    }
    return bans;
}

/// The values of a column that has few, with others between them that never occur. Nearly everyone
/// shares theirs with someone, so the others are not missing by chance.
std::vector<double> scatteredValues(const std::vector<double>& sorted, double step)
{
    constexpr std::size_t mostValues = 40;
    std::vector<double> values;
    std::size_t alone = 0;
    for (auto own = sorted.begin(); own != sorted.end() && values.size() <= mostValues;) {
        const auto next = std::upper_bound(own, sorted.end(), *own);
        alone += next - own == 1 ? 1 : 0;
        values.push_back(*std::exchange(own, next));
    }
    // A long tail has gaps too, so only the middle counts.
    const double low = sorted[sorted.size() / 20];
    const double high = sorted[sorted.size() - 1 - sorted.size() / 20];
    const auto within =
        std::ranges::upper_bound(values, high) - std::ranges::lower_bound(values, low);
    return values.size() <= mostValues && 100 * alone <= sorted.size() &&
                   (high - low) / step >= 1.5 * static_cast<double>(within)
               ? values
               : std::vector<double>();
}

} // namespace

ActionRule ruleForColumn(const Column& column, RuleStyle style, const Weighting& weighting)
{
    const std::vector<double> sorted = ordinaryValues(column, weighting);
    if (style == RuleStyle::Wide || sorted.empty()) {
        return defaultRule(column.kind, summarizeUsual(column, weighting));
    }
    const Summary summary = summarize(sorted);
    ActionRule rule = defaultRule(column.kind, summary);
    rule.pricing = Pricing::Effort;
    if (hasLevels(column.kind)) {
        rule.never = bansOfLevels(column, weighting);
        return rule;
    }
    rule.min = sorted[sorted.size() / 20];
    rule.max = sorted[sorted.size() - 1 - sorted.size() / 20];
    // A reader needs no more digits. They are cut off towards the inside.
    if (const double unit = std::pow(10.0, std::floor(std::log10(summary.scale())) - 3);
        !summary.whole && *rule.max - *rule.min > 2 * unit &&
        std::abs(*rule.max) + std::abs(*rule.min) < 1e9 * unit) {
        rule.min = roundToDigits(std::ceil(*rule.min / unit - 1e-6) * unit, 12);
        rule.max = roundToDigits(std::floor(*rule.max / unit + 1e-6) * unit, 12);
    }
    const double step = rule.step.value_or(1);
    rule.only = scatteredValues(sorted, step);
    if (!rule.only.empty()) {
        rule.min = sorted[sorted.size() / 20];
        rule.max = sorted[sorted.size() - 1 - sorted.size() / 20];
    } else if (const double steps = std::ceil(summary.scale() / 4 / step); steps > 1) {
        rule.smallestMove = roundToDigits(steps * step, 12);
    }
    rule.usualMin = rule.min;
    rule.usualMax = rule.max;
    return rule;
}

namespace {

/// In many languages the sexes are M and F or W, or words that start so and end alike.
bool areInitialsOfSexes(const std::vector<std::string>& levels)
{
    if (levels.size() != 2) {
        return false;
    }
    const std::string a = foldName(levels[0]);
    const std::string b = foldName(levels[1]);
    const std::string initials = std::min(a, b).substr(0, 1) + std::max(a, b).substr(0, 1);
    return (initials == "fm" || initials == "mw") &&
           (a.size() + b.size() == 2 ||
            std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin() >= 3);
}

/// A part of a name, as in AGEP or RIAGENDR, says too little unless the values agree with it.
bool valuesBearOutName(const Column& column)
{
    const std::string name = foldName(column.name);
    std::set<double> values;
    for (const double value : column.values) {
        if (value < 0 || value > 120 || value - std::floor(value) > 0) {
            return false;
        }
        if (!isGap(value)) {
            values.insert(value);
        }
    }
    if (values.size() == 2) {
        return name.starts_with("sex") ? name.size() <= 5 : name.find("gend") != name.npos;
    }
    return column.kind == ValueKind::Whole && values.size() >= 10 &&
           ((name.starts_with("age") && !name.starts_with("agen")) || name.ends_with("_old") ||
            name.ends_with(" old"));
}

} // namespace

bool looksUnchangeable(const Column& column, std::string_view label)
{
    // A longer label may only mention an age or a date.
    constexpr std::size_t mostWordsOfLabel = 3;
    const auto mentions = [&](std::string_view sex) {
        return std::ranges::any_of(column.levels, [&](const std::string& level) {
            return std::ranges::count(splitWords(level), sex, foldName) > 0;
        });
    };
    return soundsUnchangeable(column.name) || soundsBeyondAdvice(column.name) ||
           soundsBeyondAdvice(label) || valuesBearOutName(column) ||
           areInitialsOfSexes(column.levels) ||
           (splitWords(label).size() <= mostWordsOfLabel && soundsUnchangeable(label)) ||
           (mentions("male") && mentions("female")) || (mentions("man") && mentions("woman"));
}

} // namespace icr
