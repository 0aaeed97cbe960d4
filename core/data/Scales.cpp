#include "core/data/Scales.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

namespace icr {
namespace {

// A rating is a word that has a place on a line, which other words stretch, shrink or turn round.

struct RatingWords {
    double value;
    std::string_view words;
};

constexpr std::array<RatingWords, 8> places{{
    {-3, "never none no terrible"},
    {-2, "rarely seldom poor bad low small minimal disagree difficult worse"},
    {-1, "occasionally mild light little yearly"},
    {0, "sometimes neutral neither undecided fair average medium moderate middle normal same some"},
    {0.5, "monthly"},
    {1, "often frequently weekly"},
    {2,
     "usually good high large severe heavy agree easy better daily lot satisfied likely important "
     "happy"},
    {3, "always excellent"},
}};

constexpr std::array<RatingWords, 5> factors{{
    {-1, "not"},
    {0.4, "slightly"},
    {0.6, "somewhat fairly moderately rather"},
    {1.2, "very strongly much"},
    {1.4, "extremely completely totally"},
}};

std::optional<double> valueAmong(std::span<const RatingWords> table, std::string_view word)
{
    const auto found = std::ranges::find_if(table, [&](const RatingWords& row) {
        return std::ranges::count(splitWords(row.words), word) > 0;
    });
    return found == table.end() ? std::nullopt : std::optional(found->value);
}

std::optional<double> placeOfWord(std::string_view word)
{
    for (const std::string_view negation : {"un", "dis"}) {
        if (const auto place = word.starts_with(negation)
                                   ? valueAmong(places, word.substr(negation.size()))
                                   : std::nullopt) {
            return -*place;
        }
    }
    return valueAmong(places, word);
}

std::optional<double> placeOfRating(std::string_view level)
{
    constexpr std::size_t mostWords = 4;
    std::string letters = foldName(level);
    std::ranges::replace_if(
        letters, [](char c) { return !isAsciiLetter(c); }, ' ');
    const std::vector<std::string_view> words = splitWords(letters);
    std::optional<double> place;
    double factor = 1;
    for (const std::string_view word : words) {
        place = place ? place : placeOfWord(word);
        // "Not very happy" is milder than "not happy".
        const double own = valueAmong(factors, word).value_or(1);
        factor = factor < 0 ? factor / own : factor * own;
    }
    return place && words.size() <= mostWords ? std::optional(*place * factor) : std::nullopt;
}

} // namespace

std::vector<std::string> scaleInOrder(std::span<const std::string> levels)
{
    std::map<double, std::string> byPlace;
    for (const std::string& level : levels) {
        const std::optional<double> place = placeOfRating(level);
        if (!place || !byPlace.emplace(*place, level).second) {
            return {};
        }
    }
    std::vector<std::string> ordered;
    ordered.reserve(byPlace.size());
    for (const auto& entry : byPlace) {
        ordered.push_back(entry.second);
    }
    return ordered;
}

} // namespace icr
