#include "core/data/Cells.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

bool takePrefix(std::string_view& text, std::string_view prefix)
{
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

bool takeSuffix(std::string_view& text, std::string_view suffix)
{
    const bool found = text.ends_with(suffix);
    text = trim(text.substr(0, text.size() - (found ? suffix.size() : 0)));
    return found;
}

std::string_view takeDigits(std::string_view& text)
{
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
}

bool takeMinus(std::string_view& text)
{
    return takePrefix(text, "-") || takePrefix(text, "\u2212");
}

void dropCurrency(std::string_view& text)
{
    if (const std::string_view sign = currencyIn(text);
        !sign.empty() && (takePrefix(text, sign) || takeSuffix(text, sign))) {
        text = trim(text);
    }
}

/// The digits before the decimal mark, or nothing if they are not grouped in threes.
std::optional<std::string> takeWholePart(std::string_view& text, DecimalMark mark)
{
    const std::array<std::string_view, 6> groupMarks{
        mark == DecimalMark::Point ? "," : ".", " ", "\u00A0", "\u202F", "'", "\u2019"};
    std::string digits(takeDigits(text));
    const auto groupMark =
        std::ranges::find_if(groupMarks, [&](std::string_view m) { return text.starts_with(m); });
    if (groupMark == groupMarks.end()) {
        return digits;
    }
    if (digits.empty() || digits.size() > 3 || digits.front() == '0') {
        return std::nullopt;
    }
    while (takePrefix(text, *groupMark)) {
        const std::string_view group = takeDigits(text);
        if (group.size() != 3) {
            return std::nullopt;
        }
        digits += group;
    }
    return digits;
}

std::optional<double> decoratedNumber(std::string_view text, DecimalMark mark)
{
    const bool percent = takeSuffix(text, "%");
    bool negative = takeMinus(text);
    if (!negative) {
        takePrefix(text, "+");
    }
    dropCurrency(text);
    negative = negative || takeMinus(text);
    std::optional<std::string> plain = takeWholePart(text, mark);
    if (!plain) {
        return std::nullopt;
    }
    if (takePrefix(text, mark == DecimalMark::Point ? "." : ",")) {
        plain->append(".").append(takeDigits(text));
    }
    if (!text.empty() && text.front() != 'e' && text.front() != 'E') {
        return std::nullopt;
    }
    // Shifting by an exponent gives 7% the very same bits as 0.07.
    const std::optional<double> value = parseNumber(plain->append(text) + (percent ? "e-2" : ""));
    return value && negative ? -*value : value;
}

} // namespace

bool isGapText(std::string_view cell)
{
    constexpr std::array<std::string_view, 12> signs{
        "?", "*", ".", "-", "--", "---", "\u2013", "\u2014", "\u2212", "\\N", "<NA>", "(null)"};
    constexpr std::array<std::string_view, 5> words{"na", "n/a", "n.a.", "nan", "null"};
    if (cell.empty() || isDigit(cell.back())) {
        return cell.empty();
    }
    if (cell.front() == '#') {
        return cell == "#N/A" || cell == "#NAME?" ||
               (cell.back() == '!' && cell.size() <= 8 && cell.find(' ') == cell.npos);
    }
    if (cell.front() == 'N' || cell.front() == 'n') {
        return cell == "NaT" || (cell.size() <= 4 && std::ranges::count(words, foldName(cell)) > 0);
    }
    return std::ranges::count(signs, cell) > 0 ||
           (cell.size() == 2 && cell[0] == '.' && isAsciiLetter(cell[1]));
}

std::string levelKey(std::string_view cell)
{
    std::string key = replaceAll(foldName(cell), " ", "");
    key.erase(key.find_last_not_of('.') + 1);
    return key;
}

std::optional<bool> truthOf(std::string_view cell)
{
    const std::string word = foldName(cell);
    if (word == "yes" || word == "y" || word == "true") {
        return true;
    }
    if (word == "no" || word == "n" || word == "false") {
        return false;
    }
    for (const DecimalMark mark : {DecimalMark::Point, DecimalMark::Comma}) {
        if (const std::optional<double> number = cellNumber(word, mark);
            number == 0.0 || number == 1.0) {
            return number == 1.0;
        }
    }
    return std::nullopt;
}

std::optional<double> cellNumber(std::string_view cell, DecimalMark mark)
{
    if (cell.empty() || isAsciiLetter(cell.front())) {
        return std::nullopt;
    }
    if (mark == DecimalMark::Point || cell.find('.') == std::string_view::npos) {
        if (const std::optional<double> plain = parseNumber(cell)) {
            return plain;
        }
    }
    return decoratedNumber(cell, mark);
}

std::string_view currencyIn(std::string_view cell)
{
    if (std::ranges::all_of(cell, [](char c) { return isAscii(c) && c != '$'; })) {
        return {};
    }
    for (const std::string_view sign : {"$", "€", "£", "¥"}) {
        if (cell.find(sign) != cell.npos) {
            return sign;
        }
    }
    return {};
}

bool isNumberText(std::string_view cell)
{
    return cellNumber(cell, DecimalMark::Point) || cellNumber(cell, DecimalMark::Comma);
}

void DecimalEvidence::add(std::string_view cell)
{
    if (std::ranges::none_of(cell, [](char c) { return c == '.' || c == ','; })) {
        return;
    }
    const bool withPoint = cellNumber(cell, DecimalMark::Point).has_value();
    const bool withComma = cellNumber(cell, DecimalMark::Comma).has_value();
    point += withPoint && !withComma ? 1 : 0;
    comma += withComma && !withPoint ? 1 : 0;
}

std::optional<DecimalMark> DecimalEvidence::verdict() const
{
    if ((point > 0) == (comma > 0)) {
        return std::nullopt;
    }
    return point > 0 ? DecimalMark::Point : DecimalMark::Comma;
}

} // namespace icr
