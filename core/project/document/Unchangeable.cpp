#include "core/project/document/Unchangeable.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace icr {
namespace {

/// Folded, from a phrase or from a name such as patientAge or date_of_birth.
std::vector<std::string> wordsOfName(std::string_view name)
{
    std::string spaced;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool startsWord = at > 0 && name[at] >= 'A' && name[at] <= 'Z' && name[at - 1] >= 'a';
        spaced += startsWord ? " " : "";
        spaced += isAsciiLetter(name[at]) ? name[at] : ' ';
    }
    std::vector<std::string> words;
    std::ranges::transform(splitWords(spaced), std::back_inserter(words), foldName);
    return words;
}

} // namespace

bool soundsUnchangeable(std::string_view name)
{
    constexpr std::array fixed{"age",       "sex",         "gender",      "male",  "female",
                               "race",      "ethnicity",   "ethnic",      "birth", "birthdate",
                               "birthyear", "birthplace",  "born",        "dob",   "height",
                               "ht",        "nationality", "native",      "date",  "pedigree",
                               "pedi",      "history",     "pregnancies", "preg",  "parity"};
    std::string before;
    return std::ranges::any_of(wordsOfName(name), [&](const std::string& word) {
        // To be up to date is no date.
        const std::string last = std::exchange(before, word);
        return std::ranges::count(fixed, word) > 0 && !(word == "date" && last == "to");
    });
}

bool soundsBeyondAdvice(std::string_view name)
{
    constexpr std::array personal{"marital", "married", "religion"};
    const std::vector<std::string> words = wordsOfName(name);
    return !words.empty() && (words.front() == "ever" || words.back() == "ever" ||
                              std::ranges::count(personal, words.front()) > 0);
}

} // namespace icr
