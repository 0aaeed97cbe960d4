#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

namespace icr {
namespace {

constexpr std::string_view noBreakSpace = "\xC2\xA0";

/// Drops the ASCII spaces and punctuation that programs swap for one another in names.
std::string lettersAndDigits(std::string name)
{
    std::erase_if(name, [](char c) { return isAscii(c) && !isAsciiLetter(c) && !isDigit(c); });
    return name;
}

/// Insertions, deletions, replacements and swaps of neighbours (optimal string alignment).
std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> twoBack(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> current(b.size() + 1);
    for (std::size_t j = 0; j <= b.size(); ++j) {
        current[j] = j;
    }
    for (std::size_t i = 1; i <= a.size(); ++i) {
        twoBack.swap(previous);
        previous.swap(current);
        current[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                current[j] = std::min(current[j], twoBack[j - 2] + 1);
            }
        }
    }
    return current.back();
}

} // namespace

std::string_view trim(std::string_view text)
{
    while (!text.empty() && (isSpace(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(isSpace(text.front()) ? 1 : noBreakSpace.size());
    }
    while (!text.empty() && (isSpace(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(isSpace(text.back()) ? 1 : noBreakSpace.size());
    }
    return text;
}

std::string foldName(std::string_view name)
{
    name = trim(name);
    if (!std::ranges::all_of(name, isAscii)) {
        UErrorCode status = U_ZERO_ERROR;
        std::string folded;
        icu::StringByteSink<std::string> sink(&folded);
        icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, name, sink, nullptr,
                                                                         status);
        return std::string(trim(folded));
    }
    std::string folded(name);
    for (char& c : folded) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return folded;
}

std::optional<std::string> closestName(std::string_view wanted,
                                       const std::vector<std::string>& names)
{
    constexpr std::size_t longestCompared = 100;
    const auto keyOf = [&](std::string_view name) {
        return lettersAndDigits(foldName(name)).substr(0, longestCompared);
    };
    const std::string wantedKey = keyOf(wanted);
    std::optional<std::string> best;
    std::size_t bestDistance = 0;
    for (const std::string& name : names) {
        const std::string key = keyOf(name);
        const std::size_t shorter = std::min(key.size(), wantedKey.size());
        const std::size_t longer = std::max(key.size(), wantedKey.size());
        const std::size_t distance = editDistance(wantedKey, key);
        const bool abbreviated =
            shorter >= 3 && (key.starts_with(wantedKey) || wantedKey.starts_with(key));
        const bool close = shorter > 0 && (abbreviated || distance <= longer / 3);
        if (close && (!best || distance < bestDistance)) {
            best = name;
            bestDistance = distance;
        }
    }
    return best;
}

std::string quote(std::string_view text)
{
    constexpr std::size_t longest = 80;
    std::size_t length = std::min(text.size(), longest);
    const auto continuesCharacter = [](char c) { return (c & 0xC0) == 0x80; };
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](char c) { return isAscii(c) && c < ' '; }, ' ');
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

std::string quoteList(const std::vector<std::string>& items)
{
    constexpr std::size_t longest = 8;
    const std::size_t shown = items.size() > longest ? longest - 1 : items.size();
    std::string list;
    for (std::size_t i = 0; i < shown; ++i) {
        list += i == 0 ? "" : i + 1 == items.size() ? " and " : ", ";
        list += quote(items[i]);
    }
    if (shown < items.size()) {
        list += fmt::format(" and {} more", items.size() - shown);
    }
    return list;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return pieces;
}

std::vector<std::string_view> splitWords(std::string_view text)
{
    std::vector<std::string_view> words;
    for (auto start = std::ranges::find_if_not(text, isSpace); start != text.end();) {
        const auto end = std::find_if(start, text.end(), isSpace);
        words.emplace_back(start, end);
        start = std::find_if_not(end, text.end(), isSpace);
    }
    return words;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to)
{
    std::string result;
    for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::size_t lineAt(std::string_view text, std::size_t offset)
{
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
}

} // namespace icr
