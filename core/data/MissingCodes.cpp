#include "core/data/MissingCodes.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/data/Extremes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace icr {

namespace {

using SortedValues = std::span<const double>;

constexpr std::size_t fewestRowsForCodes = 30;

/// 7, 8, 9, 77, 88, 97, 98, 99, 997, 9999 and so on.
bool isSpelledLikeCode(double size)
{
    const std::string digits = formatExact(size);
    const std::string_view lead(digits.data(), digits.size() - 1);
    return digits.back() >= '7' && (lead.find_first_not_of('9') == lead.npos ||
                                    lead.find_first_not_of(digits.back()) == lead.npos);
}

std::ptrdiff_t distinctCount(SortedValues values)
{
    return 1 + std::transform_reduce(values.begin() + 1, values.end(), values.begin(),
                                     std::ptrdiff_t{0}, std::plus(), std::not_equal_to());
}

/// How many values at the start are negative codes. A -1 may be the end of a short scale.
std::size_t negativeCodes(SortedValues values)
{
    const auto count =
        static_cast<std::size_t>(std::ranges::lower_bound(values, 0.0) - values.begin());
    if (count == 0 || count == values.size()) {
        return 0;
    }
    const bool spelled = std::ranges::all_of(
        values.first(count), [](double value) { return value == -1 || isSpelledLikeCode(-value); });
    const bool apart = values[count - 1] < -1 || (distinctCount(values) > 8 && count > 1);
    return spelled && apart ? count : 0;
}

/// How many at the end are codes: they pile up beyond an empty stretch.
std::size_t highCodes(SortedValues values)
{
    std::size_t found = 0;
    for (SortedValues rest = values;
         rest.back() > 0 && isSpelledLikeCode(rest.back()) && rest.front() < rest.back();) {
        const double code = rest.back();
        rest = {rest.begin(), std::ranges::lower_bound(rest, code)};
        const double stretch = code - rest.back();
        const std::size_t pile = values.size() - rest.size();
        const std::size_t highest = std::ranges::equal_range(rest, rest.back()).size();
        const double range = rest.back() - rest.front();
        if (range > 0 && stretch >= 2 &&
            (stretch > range || (stretch > range / 4 && pile > highest + 2) ||
             (stretch > range / 10 && pile > 5 * highest))) {
            found = pile;
        }
    }
    return found;
}

/// How many at the start are zeros that the rest thins out towards, long before it gets there.
std::size_t distantZeros(SortedValues values)
{
    const std::size_t count =
        values.front() == 0 ? std::ranges::equal_range(values, 0.0).size() : 0;
    const SortedValues rest = values.subspan(count);
    if (count < 2 || rest.size() < fewestRowsForCodes || distinctCount(rest) < 15) {
        return 0;
    }
    const double usualStep =
        (rest.back() - rest.front()) / static_cast<double>(distinctCount(rest));
    return rest.front() > 3 * usualStep &&
                   rest[rest.size() / 20] > summarize({rest.begin(), rest.end()}).deviation
               ? count
               : 0;
}

std::vector<double> sortedWithoutGaps(const Column& column)
{
    std::vector<double> values = column.values;
    std::erase_if(values, isGap);
    std::ranges::sort(values);
    return values;
}

/// The middle that is left without the codes at either end.
SortedValues withoutCodes(SortedValues values, ValueKind kind)
{
    if (hasLevels(kind) || values.size() < fewestRowsForCodes) {
        return values;
    }
    values = values.subspan(negativeCodes(values));
    return values.first(values.size() - highCodes(values));
}

} // namespace

std::vector<double> suspectCodes(const Column& column)
{
    std::vector<double> values =
        hasLevels(column.kind) ? std::vector<double>() : sortedWithoutGaps(column);
    if (SortedValues rest = withoutCodes(values, column.kind); !rest.empty()) {
        rest = rest.subspan(distantZeros(rest));
        std::erase_if(values, [low = rest.front(), high = rest.back()](double value) {
            return value >= low && value <= high;
        });
    }
    values.erase(std::ranges::unique(values).begin(), values.end());
    return values;
}

bool saysNoAnswer(std::string_view label)
{
    constexpr std::size_t longestLabel = 80;
    // Without spaces and signs, so that "Don't know/Not sure" is two of them in a row.
    constexpr std::array<std::string_view, 27> phrases{
        "unknown",        "refused",           "refusal",        "declinedtoanswer",
        "missing",        "dontknow",          "donotknow",      "doesntknow",
        "notknown",       "notsure",           "unsure",         "noanswer",
        "noresponse",     "notanswered",       "notasked",       "notstated",
        "notreported",    "notrecorded",       "notascertained", "notavailable",
        "notspecified",   "unspecified",       "notapplicable",  "inapplicable",
        "prefernottosay", "prefernottoanswer", "nodata"};
    std::string letters = foldName(label.substr(0, longestLabel));
    std::erase_if(letters, [](char c) { return !isAsciiLetter(c); });
    std::string_view rest = letters;
    do {
        const auto* phrase = std::ranges::find_if(
            phrases, [&](std::string_view own) { return rest.starts_with(own); });
        if (phrase == phrases.end()) {
            return false;
        }
        rest.remove_prefix(phrase->size());
        rest.remove_prefix(rest.starts_with("or") ? 2 : 0);
    } while (!rest.empty());
    return true;
}

bool isNonAnswer(std::string_view level)
{
    const std::string key = levelKey(level);
    return saysNoAnswer(level) || key == "declined" || key.starts_with("unknown") ||
           key.starts_with("noknown");
}

std::vector<double> codesInLabel(std::string_view label)
{
    std::vector<double> codes;
    for (std::size_t mark = label.find_first_of(":="); mark != label.npos;
         mark = label.find_first_of(":=", mark + 1)) {
        const std::string_view before = trim(label.substr(0, mark));
        const std::string_view after = label.substr(mark + 1);
        const auto code = parseNumber(before.substr(before.find_last_not_of("-0123456789") + 1));
        if (code && saysNoAnswer(after.substr(0, after.find_first_of(",;()0123456789")))) {
            codes.push_back(*code);
        }
    }
    return codes;
}

std::vector<double> ordinaryValues(const Column& column)
{
    const std::vector<double> values = sortedWithoutGaps(column);
    const UsualRange usual = usualRangeOf(column);
    std::vector<double> ordinary;
    std::ranges::copy_if(withoutCodes(values, column.kind), std::back_inserter(ordinary),
                         [&](double value) { return !usual.excludes(value); });
    return ordinary;
}

} // namespace icr
