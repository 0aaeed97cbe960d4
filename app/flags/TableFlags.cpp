#include "app/flags/TableFlags.h"

#include "core/base/Inquiry.h"
#include "core/base/Text.h"
#include "core/io/files/Encoding.h"
#include "core/project/fitting/ColumnMatching.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

/// The choices are in the order of the values.
template <class Value>
void addChoice(const Flags& flags, const std::string& name,
               const std::vector<std::string_view>& choices, std::optional<Value>& target)
{
    const std::string help = fmt::format("{}", fmt::join(choices, ", "));
    flags.choice<Value>({name, "WORD", help}, choices, target);
}

using Answering = std::function<Result<Answer>(std::string_view value)>;

/// Takes each VALUE as an answer for all columns, and each NAME=VALUE as one for that column.
Result<void> addAnswers(std::vector<Answer>& answers, std::string_view flag, const Words& words,
                        const TextTable& table, const Answering& answering)
{
    const auto add = [&](std::string_view name, std::string_view value) {
        return answering(trim(value)).map([&](Answer answer) {
            answer.column = name.empty() ? "" : table.names()[*table.findColumn(name)];
            putAnswer(answers, std::move(answer));
        });
    };
    for (const std::string& word : words) {
        if (word.find('=') != std::string::npos) {
            ICR_TRY(forEachPair(flag, {word}, isColumnOf(table), add));
        } else if (const auto added = add({}, word); !added) {
            return failAt(flag, added.error());
        }
    }
    return {};
}

Answering aboutValue(Choice choice)
{
    return [choice](std::string_view value) { return Answer{choice, {}, {std::string(value)}}; };
}

Answering oneOf(std::array<std::string_view, 2> words, std::array<Choice, 2> choices)
{
    return [=](std::string_view word) {
        return chooseWord(word, words).map([&](std::size_t at) { return Answer{choices[at]}; });
    };
}

Answering wordAmong(Choice choice, const std::vector<std::string_view>& words)
{
    return [=](std::string_view word) {
        return chooseWord(word, words).map([&](std::size_t at) {
            return Answer{choice, {}, {std::string(words[at])}};
        });
    };
}

Result<Answer> firstYear(std::string_view year)
{
    if (year.size() != 4 || !std::ranges::all_of(year, isDigit)) {
        return fail("{} is not a year of four digits", quote(year));
    }
    return Answer{Choice::YearsFrom, {}, {std::string(year)}};
}

Result<Answer> countingAs(std::string_view text)
{
    const std::size_t arrow = text.rfind("->");
    if (arrow == std::string_view::npos) {
        return fail("{} is not of the form CELL->VALUE", quote(text));
    }
    return Answer{
        Choice::CountsAs,
        {},
        {std::string(trim(text.substr(0, arrow))), std::string(trim(text.substr(arrow + 2)))}};
}

} // namespace

IsName isColumnOf(const TextTable& table)
{
    return [&table](std::string_view name) {
        return columnCalled(table, name).map([](std::size_t) {});
    };
}

Result<std::vector<Answer>> answersOf(const TableArguments& arguments, const TextTable& table)
{
    std::vector<Answer> answers;
    ICR_TRY(
        addAnswers(answers, "--missing", arguments.missing, table, aboutValue(Choice::Missing)));
    ICR_TRY(addAnswers(answers, "--not-missing", arguments.notMissing, table,
                       aboutValue(Choice::NotMissing)));
    ICR_TRY(addAnswers(answers, "--read-as", arguments.readAs, table, countingAs));
    ICR_TRY(
        addAnswers(answers, "--bare-numbers", arguments.bareNumbers, table,
                   oneOf({"percent", "fraction"}, {Choice::BarePercent, Choice::BareFraction})));
    ICR_TRY(
        addAnswers(answers, "--dates", arguments.dates, table,
                   oneOf({"day-first", "month-first"}, {Choice::DayFirst, Choice::MonthFirst})));
    ICR_TRY(addAnswers(answers, "--years-from", arguments.yearsFrom, table, firstYear));
    ICR_TRY(addAnswers(answers, "--points", arguments.points, table,
                       wordAmong(Choice::Points, {"thousands", "decimals"})));
    ICR_TRY(addAnswers(answers, "--clock", arguments.clock, table,
                       wordAmong(Choice::Clock, {"hours", "minutes", "night"})));
    ICR_TRY(addAnswers(
        answers, "--gaps", arguments.gaps, table,
        oneOf({"unknown", "not-applicable"}, {Choice::GapsUnknown, Choice::GapsDoNotApply})));
    return answers;
}

void addTable(const Flags& flags, TableArguments& arguments)
{
    const Flags cells = flags.group(
        "The table's cells", "Each may be repeated. Without a NAME, it holds for all columns");
    cells.list({"--missing", "[NAME=]VALUE", "A value that stands for a gap"}, arguments.missing);
    cells.list({"--not-missing", "[NAME=]VALUE", "A value that only looks like a gap or a code"},
               arguments.notMissing);
    cells.list({"--gaps", "[NAME=]WORD", "What a gap means: unknown or not-applicable"},
               arguments.gaps);
    cells.list({"--read-as", "[NAME=]CELL->VALUE", "What a cell counts as, such as 'crp=<1->0.5'"},
               arguments.readAs);
    cells.list({"--bare-numbers", "[NAME=]WORD", "Beside 26%, they are: percent or fraction"},
               arguments.bareNumbers);
    cells.list({"--dates", "[NAME=]ORDER", "Of 3/4/2020: day-first or month-first"},
               arguments.dates);
    cells.list({"--years-from", "[NAME=]YEAR", "The earliest year that two digits stand for"},
               arguments.yearsFrom);
    cells.list({"--points", "[NAME=]WORD", "In 1.151, they mark: thousands or decimals"},
               arguments.points);
    cells.list({"--clock", "[NAME=]WORD", "1:30 is: hours, minutes, or night for 25.5 hours"},
               arguments.clock);

    TableOptions& options = arguments.file;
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
    group.once({"--sheet", "NAME", "Of a workbook"}, [&options](const std::string& name) {
        options.sheet = name;
        return Result<void>();
    });
    group.count("--title-rows", "Rows to skip above the header", options.titleRows, 0, 1000);
}

} // namespace icr::cli
