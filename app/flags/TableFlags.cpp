#include "app/flags/TableFlags.h"

#include "core/base/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

/// The choices are in the order of the values.
template <class Value>
void addChoice(const Flags& flags, const std::string& name, std::vector<std::string_view> choices,
               std::optional<Value>& target)
{
    const std::string help = fmt::format("{}", fmt::join(choices, ", "));
    flags.once({name, "WORD", help},
               [choices = std::move(choices), &target](const std::string& word) {
                   return chooseWord(word, choices).map([&](std::size_t at) {
                       target = static_cast<Value>(at);
                   });
               });
}

} // namespace

void addTableFile(const Flags& flags, TableOptions& options)
{
    const Flags group = flags.group("The table's file", "Each is detected unless it is given");
    addChoice(group, "--separator",
              {"comma", "semicolon", "tab", "pipe", "colon", "spaces", "wide-spaces"},
              options.separator);
    group.once({"--encoding", "NAME", "Such as utf-8, utf-16le, windows-1252 or gbk"},
               [&options](const std::string& name) {
                   options.encoding = name;
                   return checkEncoding(name);
               });
    addChoice(group, "--decimal", {"point", "comma"}, options.decimalMark);
    addChoice(group, "--header", {"no", "yes"}, options.hasHeader);
    group.once({"--sheet", "NAME", "Of a workbook (default: the one with the most cells)"},
               [&options](const std::string& name) {
                   options.sheet = name;
                   return Result<void>();
               });
    group.count("--title-rows", "Rows to skip above the header", options.titleRows, 0, 1000);
}

Result<std::size_t> chooseWord(std::string_view word, std::span<const std::string_view> choices)
{
    const auto found = std::ranges::find(choices, foldName(word));
    if (found == choices.end()) {
        return fail("{} is none of {}", quote(word), quoteList({choices.begin(), choices.end()}));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

} // namespace icr::cli
