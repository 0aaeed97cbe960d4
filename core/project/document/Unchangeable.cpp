#include "core/project/document/Unchangeable.h"

#include "core/base/Text.h"

#include <algorithm>
#include <array>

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
    return std::ranges::any_of(splitWords(spaced), [&](std::string_view word) {
        return std::ranges::count(fixed, foldName(word)) > 0;
    });
}

} // namespace icr
