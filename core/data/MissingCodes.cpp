#include "core/data/MissingCodes.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/data/Extremes.h"
#include "core/data/Scales.h"
#include "core/data/Weighting.h"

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

/// How many values at the start are the only negative ones, and codes. A -1 may be the end of a
/// short scale.
std::size_t negativeCodes(SortedValues values)
{
    const auto count =
        static_cast<std::size_t>(std::ranges::lower_bound(values, 0.0) - values.begin());
    if (count == 0 || count == values.size()) {
        return 0;
    }
    const bool spelled = std::ranges::all_of(
        values.first(count), [](double value) { return value == -1 || isSpelledLikeCode(-value); });
    const bool apart = values[count - 1] < -1 || (values.back() > 2 && count > 1);
    return spelled && apart ? count : 0;
}

double widestStep(SortedValues values)
{
    return std::transform_reduce(
        values.begin() + 1, values.end(), values.begin(), 0.0,
        [](double a, double b) { return std::max(a, b); }, std::minus());
}

/// How many at the end are codes: they pile up beyond an empty stretch. A short stretch is enough
/// for a number that is spelled like a code. Any other lies far beyond the steps of the rest, as
/// the next of a series of doses does not.
std::size_t highCodes(SortedValues values)
{
    constexpr std::size_t mostOddlySpelled = 3;
    constexpr std::size_t smallestPile = 3;
    std::size_t found = 0;
    std::size_t oddlySpelled = 0;
    for (SortedValues rest = values; rest.back() > 0 && rest.front() < rest.back();) {
        const double code = rest.back();
        if (!isSpelledLikeCode(code) &&
            (++oddlySpelled > mostOddlySpelled ||
             std::ranges::equal_range(rest, code).size() < smallestPile)) {
            break;
        }
        rest = {rest.begin(), std::ranges::lower_bound(rest, code)};
        const double stretch = code - rest.back();
        const std::size_t pile = values.size() - rest.size();
        const std::size_t highest = std::ranges::equal_range(rest, rest.back()).size();
        const double range = rest.back() - rest.front();
        const bool isApart = oddlySpelled > 0
                                 ? stretch > 2 * range && stretch > 20 * widestStep(rest)
                                 : stretch >= range ||
                                       (stretch > range / 4 && pile > highest / 2 + 2) ||
                                       (stretch > range / 10 && pile > 5 * highest);
        found = range > 0 && stretch >= 2 && isApart ? pile : found;
    }
    return found;
}

std::size_t lowCodes(SortedValues values)
{
    std::vector<double> mirrored(values.size());
    std::transform(values.rbegin(), values.rend(), mirrored.begin(), std::negate());
    return std::max(negativeCodes(values), highCodes(mirrored));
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
    values = values.subspan(lowCodes(values));
    return values.first(values.size() - highCodes(values));
}

/// Whether the levels are yes and no, or a scale of at least four steps.
bool areCompleteAnswers(const std::vector<std::string>& levels)
{
    return levels.size() == 2 ? truthOf(levels[0]) && truthOf(levels[1])
                              : scaleInOrder(levels).size() >= 4;
}

/// Whatever it says, a level may be no answer if its file stores it as a code apart from the
/// others, if it is a code among words, or if the others are complete without it.
bool liesApart(const Column& column, const std::string& level)
{
    std::vector<std::string> others = column.levels;
    std::erase(others, level);
    const auto looksLikeCode = [](double code) {
        return code == -1 || isSpelledLikeCode(std::abs(code));
    };
    if (const auto stored = column.fileCodes.find(level); stored != column.fileCodes.end()) {
        std::vector<double> codes;
        std::ranges::transform(column.fileCodes, std::back_inserter(codes),
                               &LevelCodes::value_type::second);
        std::ranges::sort(codes);
        // The scale counts on without a break. It may reach as far below 0 as it does above.
        const auto start = std::ranges::lower_bound(codes, 0.0);
        const auto last =
            std::adjacent_find(start, codes.end(), [](double a, double b) { return b - a > 1; });
        const double top = last == codes.end() ? codes.back() : *last;
        const bool endsInCodes = last != codes.end() && last != start &&
                                 std::all_of(last + 1, codes.end(), looksLikeCode);
        return stored->second < 0
                   ? top > 1 && start != codes.end() && (*start > 0 || -codes.front() != top)
                   : stored->second > top && endsInCodes;
    }
    if (const auto number = parseNumber(level)) {
        return looksLikeCode(*number) && std::ranges::all_of(others, [&](const std::string& other) {
                   return looksLikeCode(parseNumber(other).value_or(-1));
               });
    }
    // "No phone" is an answer, and so is "sometimes". A known non-answer is never advised.
    const std::vector<std::string_view> words = splitWords(level);
    return column.kind == ValueKind::Unordered && !isNonAnswer(level) && !words.empty() &&
           !truthOf(words.front()) && scaleInOrder(std::span(&level, 1)).empty() &&
           areCompleteAnswers(others);
}

} // namespace

std::vector<double> suspectCodes(const Column& column)
{
    if (hasLevels(column.kind)) {
        std::vector<double> apart;
        const std::size_t count = column.levels.size();
        for (std::size_t at = 0; count > 2 && count <= maxLevels && at < count; ++at) {
            if (liesApart(column, column.levels[at])) {
                apart.push_back(static_cast<double>(at));
            }
        }
        return apart;
    }
    std::vector<double> values = sortedWithoutGaps(column);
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

std::vector<double> ordinaryValues(const Column& column, const Weighting& weighting)
{
    const std::vector<double> values = sortedWithoutGaps(column);
    const UsualRange usual = usualRangeOf(column);
    std::vector<double> ordinary;
    std::ranges::copy_if(withoutCodes(values, column.kind), std::back_inserter(ordinary),
                         [&](double value) { return !usual.excludes(value); });
    if (weighting.isEven() || ordinary.empty()) {
        return ordinary;
    }
    std::vector<std::size_t> rows;
    std::vector<double> kept;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (const double value = column.values[row];
            value >= ordinary.front() && value <= ordinary.back()) {
            rows.push_back(row);
            kept.push_back(value);
        }
    }
    return sortedByWeight(std::move(kept), rowWeights(weightingOfRows(weighting, rows)));
}

} // namespace icr
