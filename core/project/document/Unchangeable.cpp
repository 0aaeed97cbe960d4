#include "core/project/document/Unchangeable.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace icr {

bool soundsUnchangeable(std::string_view name)
{
    constexpr std::array fixed{"age",       "sex",         "gender",      "male",  "female",
                               "race",      "ethnicity",   "ethnic",      "birth", "birthdate",
                               "birthyear", "birthplace",  "born",        "dob",   "height",
                               "ht",        "nationality", "native",      "date",  "pedigree",
                               "pedi",      "history",     "pregnancies", "preg",  "parity"};
    std::string spaced;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool startsWord = at > 0 && name[at] >= 'A' && name[at] <= 'Z' && name[at - 1] >= 'a';
        spaced += startsWord ? " " : "";
        spaced += isAsciiLetter(name[at]) ? name[at] : ' ';
    }
    std::string before;
    return std::ranges::any_of(splitWords(spaced), [&](std::string_view word) {
        // To be up to date is no date.
        const std::string last = std::exchange(before, foldName(word));
        return std::ranges::count(fixed, before) > 0 && !(before == "date" && last == "to");
    });
}

} // namespace icr
