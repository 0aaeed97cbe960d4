#include "core/explore/PeopleFilter.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/model/Kernels.h"

namespace icr {
namespace {

/// Longer signs first, so that "<=" is not read as "<".
constexpr std::array<std::pair<std::string_view, Operation>, 7> comparisonSigns{{
    {"<=", Operation::LessOrEqual},
    {">=", Operation::GreaterOrEqual},
    {"!=", Operation::NotEqual},
    {"==", Operation::Equal},
    {"<", Operation::Less},
    {">", Operation::Greater},
    {"=", Operation::Equal},
}};

Result<double> levelOrNumber(std::string_view text, const std::vector<std::string>& levels)
{
    if (const auto level = std::ranges::find(levels, foldName(text), foldName);
        level != levels.end()) {
        return static_cast<double>(level - levels.begin());
    }
    if (!levels.empty()) {
        return fail("{} is none of {}", quote(text), quoteList(levels));
    }
    const bool percent = text.ends_with('%');
    if (const auto value = parseNumber(trim(text.substr(0, text.size() - (percent ? 1 : 0))))) {
        return percent ? *value / 100 : *value;
    }
    return fail("{} is not a number", quote(text));
}

/// A comma between two digits parts nothing, or `x > 1,5` would ask for the fifth row.
std::vector<std::string_view> conditionsIn(std::string_view text)
{
    std::vector<std::string_view> pieces;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ',' &&
            !(at > 0 && at + 1 < text.size() && isDigit(text[at - 1]) && isDigit(text[at + 1]))) {
            pieces.push_back(text.substr(start, at - start));
            start = at + 1;
        }
    }
    pieces.push_back(text.substr(start));
    return pieces;
}

} // namespace

Result<PeopleFilter::Condition> PeopleFilter::parseCondition(std::string_view text,
                                                             const Model& model)
{
    if (const auto row = parseNumber(text)) {
        return Condition{.value = *row};
    }
    const std::size_t at = text.find_first_of("<>=!");
    const std::string_view rest = text.substr(std::min(at, text.size()));
    const auto* sign = std::ranges::find_if(
        comparisonSigns, [&](const auto& known) { return rest.starts_with(known.first); });
    if (sign == comparisonSigns.end()) {
        return fail("{} needs a comparison, such as > 3", quote(text));
    }

    const std::string name = foldName(text.substr(0, at));
    Condition condition{name == "row" ? Subject::Row : Subject::Score, {}, sign->second};
    const auto feature = std::ranges::find(model.features(), name,
                                           [&](NodeId node) { return foldName(model.name(node)); });
    std::vector<std::string> levels;
    if (feature != model.features().end()) {
        condition.subject = Subject::Feature;
        condition.node = *feature;
        levels = model.levels(*feature);
    } else if (name != "row" && name != "score") {
        return fail("there is no feature {}", quote(trim(text.substr(0, at))));
    }
    return levelOrNumber(trim(rest.substr(sign->first.size())), levels).map([&](double value) {
        condition.value = value;
        return condition;
    });
}

Result<PeopleFilter> PeopleFilter::parse(std::string_view text, const Model& model)
{
    PeopleFilter filter;
    for (const std::string_view piece : conditionsIn(text)) {
        if (!trim(piece).empty()) {
            const auto condition = parseCondition(trim(piece), model);
            ICR_TRY(condition);
            filter.m_conditions.push_back(*condition);
        }
    }
    return filter;
}

bool PeopleFilter::matches(const Person& person) const
{
    return std::ranges::all_of(m_conditions, [&](const Condition& condition) {
        const double own = condition.subject == Subject::Feature ? person.values[condition.node]
                           : condition.subject == Subject::Row ? static_cast<double>(person.row + 1)
                                                               : person.score;
        return compute(condition.comparison, Lanes::of(own), Lanes::of(condition.value), {})[0] ==
               1;
    });
}

} // namespace icr
