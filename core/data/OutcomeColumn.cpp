#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/ColumnTyping.h"
#include "core/expression/Tokens.h"

#include <algorithm>
#include <array>
#include <functional>

namespace icr {
namespace {

/// Splits a column's values into the two classes.
struct Rule {
    std::function<bool(double)> isFavourable;
    std::string unfavourableText;
    std::string favourableText;
};

struct CutOffSign {
    std::string_view symbol;
    std::string_view sign;
    std::string_view opposite;
    bool below;
    bool equal;
    bool above;
};

constexpr std::array cutOffSigns{
    CutOffSign{">=", ">=", "<", false, true, true},
    CutOffSign{"<=", "<=", ">", true, true, false},
    CutOffSign{"!=", "not ", "", true, false, true},
    CutOffSign{"==", "", "not ", false, true, false},
    CutOffSign{">", ">", "<=", false, false, true},
    CutOffSign{"<", "<", ">=", true, false, false},
};

bool isNumeric(const Column& column)
{
    return std::ranges::all_of(column.levels, isNumberText);
}

std::optional<double> typedNumber(std::string_view text)
{
    const std::optional<double> number = cellNumber(trim(text), DecimalMark::Point);
    return number ? number : cellNumber(trim(text), DecimalMark::Comma);
}

/// Unlike a cell, the favourable value is never taken for a level's code: that would be a guess.
std::optional<Rule> levelRule(const Column& column, std::string_view favourable)
{
    const std::vector<std::string>& levels = column.levels;
    const bool binary = column.kind == ValueKind::Binary;
    auto level = std::ranges::find(levels, foldName(favourable), foldName);
    if (level == levels.end() && binary && truthOf(favourable).has_value()) {
        level = std::ranges::find(levels, truthOf(favourable), truthOf);
    }
    if (level == levels.end()) {
        return std::nullopt;
    }
    const auto code = static_cast<double>(level - levels.begin());
    return Rule{[code](double value) { return value == code; },
                binary ? levels[code == 0 ? 1 : 0] : "not " + *level, *level};
}

std::optional<Rule> numberRule(const Column& column, std::string_view favourable)
{
    const std::optional<double> wanted = typedNumber(favourable);
    if (!wanted || std::ranges::count(column.values, *wanted) == 0) {
        return std::nullopt;
    }
    std::vector<double> others = column.values;
    std::erase_if(others, [&](double value) { return isGap(value) || value == *wanted; });
    const bool oneOther = !others.empty() && std::ranges::min(others) == std::ranges::max(others);
    return Rule{[wanted = *wanted](double value) { return value == wanted; },
                oneOther ? formatExact(others.front()) : "not " + formatExact(*wanted),
                formatExact(*wanted)};
}

std::optional<Rule> comparisonRule(std::string_view favourable)
{
    const Token sign = tokenize(favourable).value_or(std::vector<Token>(1)).front();
    const auto* comparison = std::ranges::find_if(
        cutOffSigns, [&](const CutOffSign& own) { return sign.is(own.symbol); });
    if (comparison == cutOffSigns.end()) {
        return std::nullopt;
    }
    const std::optional<double> limit = typedNumber(favourable.substr(sign.range.end));
    if (!limit) {
        return std::nullopt;
    }
    const auto holds = [c = *comparison, limit = *limit](double value) {
        return value < limit ? c.below : value > limit ? c.above : c.equal;
    };
    return Rule{holds, fmt::format("{}{}", comparison->opposite, formatExact(*limit)),
                fmt::format("{}{}", comparison->sign, formatExact(*limit))};
}

std::string describeValues(const Column& column)
{
    if (hasLevels(column.kind)) {
        return "its values are " + quoteList(column.levels);
    }
    std::vector<double> values = column.values;
    std::erase_if(values, isGap);
    return fmt::format("its values run from {} to {}", formatNumber(std::ranges::min(values)),
                       formatNumber(std::ranges::max(values)));
}

Result<Rule> ruleFor(const Column& column, std::string_view favourable)
{
    std::optional<Rule> rule =
        hasLevels(column.kind) ? levelRule(column, favourable) : numberRule(column, favourable);
    if (!rule && isNumeric(column)) {
        // "G3 >= 10" says the same as ">= 10".
        const bool named = favourable.starts_with(column.name);
        rule = comparisonRule(trim(favourable.substr(named ? column.name.size() : 0)));
    }
    if (const std::size_t word = favourable.find(" or "); !rule && word != favourable.npos) {
        const auto first = ruleFor(column, trim(favourable.substr(0, word)));
        const auto rest = first ? ruleFor(column, trim(favourable.substr(word + 4))) : first;
        ICR_TRY(rest);
        return Rule{[a = first->isFavourable, b = rest->isFavourable](double value) {
                        return a(value) || b(value);
                    },
                    "other", first->favourableText + " or " + rest->favourableText};
    }
    if (!rule) {
        return fail("the favourable value {} is not a value of {}{}; {}", quote(favourable),
                    quote(column.name), isNumeric(column) ? " or a comparison such as >=10" : "",
                    describeValues(column));
    }
    return *std::move(rule);
}

} // namespace

Result<Column> divideOutcome(const Column& values, std::string_view favourable)
{
    const Result<Rule> rule = ruleFor(values, trim(favourable));
    ICR_TRY(rule);
    Column outcome{values.name,
                   ValueKind::Binary,
                   {rule->unfavourableText, rule->favourableText},
                   values.values};
    for (double& value : outcome.values) {
        value = isGap(value) ? gap : rule->isFavourable(value) ? 1 : 0;
    }
    const bool anyFavourable = std::ranges::count(outcome.values, 1.0) > 0;
    if (!anyFavourable || std::ranges::count(outcome.values, 0.0) == 0) {
        return fail("the outcome {} has only one class: {} row is favourable ({})",
                    quote(outcome.name), anyFavourable ? "every" : "no",
                    quote(rule->favourableText));
    }
    return outcome;
}

} // namespace icr
