#include "core/data/Quantities.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

constexpr std::size_t longestUnit = 24;
constexpr std::size_t longestBand = 60;

std::string withoutPlural(std::string word)
{
    if (word.size() > 2 && word.back() == 's') {
        word.pop_back();
    }
    return word;
}

/// A cell's numbers, and its text with a space in the place of each.
struct NumbersAndText {
    std::vector<double> numbers;
    std::string text;
};

/// In 5-10 the sign is a dash, and in [-5 or "to -5" it is a minus.
bool endsInMinus(std::string_view before)
{
    if (!before.ends_with('-')) {
        return false;
    }
    const std::string_view lead = trim(before.substr(0, before.size() - 1));
    return lead.empty() || lead.ends_with(" to") ||
           std::string_view("([,;<>=-").find(lead.back()) != std::string_view::npos;
}

std::optional<NumbersAndText> splitOffNumbers(std::string_view cell, DecimalMark mark)
{
    // In the notation of intervals, a comma parts the two ends.
    const bool isInterval = cell.starts_with('(') || cell.starts_with('[');
    const std::string_view marks = isInterval && cell.find(';') == cell.npos ? "." : ".,";
    NumbersAndText parts;
    for (std::size_t at = 0; at < cell.size();) {
        if (!isDigit(cell[at])) {
            parts.text += cell[at++];
            continue;
        }
        std::size_t end = at;
        while (end < cell.size() &&
               (isDigit(cell[end]) || (marks.find(cell[end]) != marks.npos &&
                                       end + 1 < cell.size() && isDigit(cell[end + 1])))) {
            ++end;
        }
        const std::string_view digits = cell.substr(at, end - at);
        const auto number = cellNumber(digits, isInterval ? DecimalMark::Point : mark);
        const auto other = number ? number : cellNumber(digits, DecimalMark::Comma);
        if (!other) {
            return std::nullopt;
        }
        parts.numbers.push_back(endsInMinus(cell.substr(0, at)) ? -*other : *other);
        parts.text += ' ';
        at = end;
    }
    return parts;
}

bool containsAny(std::string_view text, std::initializer_list<std::string_view> signs)
{
    return std::ranges::any_of(signs,
                               [&](std::string_view sign) { return text.find(sign) != text.npos; });
}

/// Whether the ranges, which are sorted, neither overlap nor lie far apart.
bool followOneAnother(const ValueBand& lower, const ValueBand& upper)
{
    using Form = ValueBand::Form;
    const double stretch = upper.low - lower.high;
    if (lower.form == Form::Above || upper.form == Form::Below || stretch < 0 ||
        (stretch == 0 && lower.form == Form::Exact && upper.form == Form::Exact)) {
        return false;
    }
    return lower.form != Form::Between || upper.form != Form::Between ||
           stretch <= 2 * std::min(lower.high - lower.low, upper.high - upper.low) + 3;
}

/// "6-11 months" and "1-2 years" cannot be put in order by their numbers.
bool shareOneUnit(std::span<const ValueBand> bands)
{
    const auto named =
        std::ranges::find_if(bands, [](const ValueBand& band) { return !band.rest.empty(); });
    return named == bands.end() || std::ranges::all_of(bands, [&](const ValueBand& band) {
               return band.rest == named->rest ||
                      (band.rest.empty() && band.form != ValueBand::Form::Between);
           });
}

} // namespace

std::optional<Measurement> measurementIn(std::string_view cell)
{
    const auto startsUnit = [](char c) { return isAsciiLetter(c) || !isAscii(c) || c == '/'; };
    const auto digit = std::ranges::find_if(cell, isDigit);
    const auto start =
        static_cast<std::size_t>(std::find_if(digit, cell.end(), startsUnit) - cell.begin());
    const Measurement parts{trim(cell.substr(0, start)), trim(cell.substr(start))};
    // A digit may end a unit, as in kg/m2. One that follows its first letter makes a code.
    const auto inner = std::ranges::find_if(parts.unit, isDigit);
    const bool isUnit = !parts.unit.empty() && parts.unit.size() <= longestUnit &&
                        (inner == parts.unit.end() ||
                         (inner + 1 == parts.unit.end() && (*inner == '2' || *inner == '3') &&
                          parts.unit.front() != '/'));
    return isUnit && isNumberText(parts.number) ? std::optional(parts) : std::nullopt;
}

bool isSameUnit(std::string_view a, std::string_view b)
{
    return a == b || withoutPlural(foldName(a)) == withoutPlural(foldName(b));
}

std::optional<double> hoursIn(std::string_view cell)
{
    if (cell.find(':') == cell.npos) {
        return std::nullopt;
    }
    const std::vector<std::string_view> parts = split(cell, ':');
    double seconds = 0;
    for (std::size_t at = 0; at < 3; ++at) {
        const std::string_view part = at < parts.size() ? parts[at] : "00";
        const auto number = std::ranges::all_of(part, isDigit) ? parseNumber(part) : std::nullopt;
        if (!number || parts.size() > 3 || (at > 0 && (part.size() != 2 || *number >= 60))) {
            return std::nullopt;
        }
        seconds = 60 * seconds + *number;
    }
    return seconds / 3600;
}

std::optional<ValueBand> bandIn(std::string_view cell, DecimalMark mark)
{
    using Form = ValueBand::Form;
    constexpr std::array<std::string_view, 7> below{"under", "below", "less",   "fewer",
                                                    "up",    "lower", "younger"};
    constexpr std::array<std::string_view, 7> above{"over", "above",  "more", "greater",
                                                    "plus", "higher", "older"};
    constexpr std::array<std::string_view, 8> joining{"to", "and",     "or",   "than",
                                                      "x",  "between", "from", "inf"};
    const auto parts =
        cell.size() <= longestBand ? splitOffNumbers(foldName(cell), mark) : std::nullopt;
    if (!parts || parts->numbers.empty() || parts->numbers.size() > 2) {
        return std::nullopt;
    }
    std::string letters = parts->text;
    std::ranges::replace_if(
        letters, [](char c) { return !isAsciiLetter(c); }, ' ');
    ValueBand band{Form::Exact, parts->numbers.front(), parts->numbers.back()};
    bool isBelow = containsAny(parts->text, {"<", "≤", "-inf"});
    bool isAbove = containsAny(parts->text, {">", "≥", "+", "inf)", "inf]", "and up"});
    for (const std::string_view word : splitWords(letters)) {
        if (std::ranges::count(below, word) > 0) {
            isBelow = true;
        } else if (std::ranges::count(above, word) > 0) {
            isAbove = true;
        } else if (std::string own = withoutPlural(std::string(word));
                   std::ranges::count(joining, word) == 0 && own != band.rest) {
            band.rest += own;
        }
    }
    if (parts->numbers.size() == 2) {
        band.form = Form::Between;
        return band.low < band.high ? std::optional(band) : std::nullopt;
    }
    band.form = isAbove ? Form::Above : isBelow ? Form::Below : Form::Exact;
    return band;
}

std::vector<std::string> rangesInOrder(std::span<const std::string> levels, DecimalMark mark)
{
    std::vector<std::pair<ValueBand, std::string>> read;
    for (const std::string& level : levels) {
        const auto band = bandIn(level, mark);
        if (!band) {
            return {};
        }
        read.emplace_back(*band, level);
    }
    std::ranges::sort(read, {}, [](const auto& one) {
        return std::pair(one.first.low + one.first.high, one.first.form);
    });
    std::vector<ValueBand> bands;
    std::vector<std::string> ordered;
    for (auto& [band, level] : read) {
        if (!bands.empty() && !followOneAnother(bands.back(), band)) {
            return {};
        }
        bands.push_back(std::move(band));
        ordered.push_back(std::move(level));
    }
    const bool allExact =
        std::ranges::count(bands, ValueBand::Form::Exact, &ValueBand::form) == std::ssize(bands);
    return allExact || !shareOneUnit(bands) ? std::vector<std::string>() : ordered;
}

std::optional<std::size_t> rangeHolding(double number, std::span<const std::string> ranges,
                                        DecimalMark mark)
{
    using Form = ValueBand::Form;
    std::optional<std::size_t> found;
    for (std::size_t at = 0; at < ranges.size(); ++at) {
        const auto band = bandIn(ranges[at], mark);
        const bool isStrict =
            containsAny(ranges[at], {"<", ">"}) && !containsAny(ranges[at], {"="});
        if (!band || (isStrict && band->isLimit() && number == band->low) ||
            (number < band->low && band->form != Form::Below) ||
            (number > band->high && band->form != Form::Above)) {
            continue;
        }
        if (found) {
            return std::nullopt;
        }
        found = at;
    }
    return found;
}

} // namespace icr
