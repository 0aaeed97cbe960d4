#include "app/flags/PeopleChoice.h"

#include "app/flags/Questions.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/tables/People.h"
#include "core/io/tables/TableReader.h"
#include "core/project/document/Variables.h"

#include "app/flags/Console.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

ChosenPeople rejectedPeople(const Scenario& scenario)
{
    ChosenPeople chosen{scenario.rejected()};
    chosen.people.erase(std::ranges::unique(chosen.people, {}, &Person::row).begin(),
                        chosen.people.end());
    if (chosen.people.empty()) {
        chosen.warnings.emplace_back("the classifier rejects nobody in the held-out half; raise "
                                     "--threshold, or give --people");
    }
    return chosen;
}

Result<ChosenPeople> personOfProject(const Project& project, const Scenario& scenario,
                                     std::size_t row)
{
    if (const Person* person = scenario.inRow(row)) {
        ChosenPeople chosen{{*person}};
        if (person->trainedOn) {
            chosen.warnings.push_back(fmt::format("the classifier was trained on row {}, so it may "
                                                  "judge this person better than someone new",
                                                  row + 1));
        }
        return chosen;
    }
    if (!project.table) {
        return fail("--row: the held-out half has no usable row {}; its first is {}", row + 1,
                    scenario.heldOut.front().row + 1);
    }
    return fail("--row: the table has no row {}{}", row + 1,
                project.table->fileRows.empty()
                    ? fmt::format("; its last is {}", project.table->rowCount())
                    : ", or a filter or the weights left it out");
}

Result<ChosenPeople> peopleInFile(const Project& project, const Scenario& scenario,
                                  const PeopleArguments& arguments)
{
    constexpr std::size_t mostExplained = 30;
    const std::string& path = arguments.file;
    TableOptions format = arguments.table.file;
    format.padsShortRows = true;
    auto file = host().table(path, format);
    ICR_TRY(file);
    const auto answers = answersOf(arguments.table, file->table);
    ICR_TRY(answers);
    Inquiry inquiry(*answers);
    std::ranges::for_each(file->notes, [&](const Diagnostic& own) { inquiry.tell(own); });
    auto read = readPeopleFile(std::move(file->table), project, scenario.context, inquiry,
                               arguments.id.empty() ? std::nullopt : std::optional(arguments.id));
    ICR_TRY(atPlace(path, settleBefore(read, inquiry, arguments.assume)));
    if (arguments.row && !read->people.empty()) {
        const auto found = std::ranges::find(read->people, *arguments.row - 1, &Person::row);
        if (found == read->people.end()) {
            return fail("--row: {} has no usable row {}; its first is {}", path, *arguments.row,
                        read->people.front().row + 1);
        }
        read->people = {Person(*found)};
        read->skipped.clear();
    }
    ChosenPeople chosen{std::exchange(read->people, {})};
    if (!read->skipped.empty()) {
        chosen.warnings.push_back(fmt::format("{}: {} of {} rows cannot be used, and are left out",
                                              path, read->skipped.size(), read->rowCount));
    }
    for (const auto& [row, fault] : read->skipped) {
        if (chosen.warnings.size() <= mostExplained) {
            chosen.warnings.push_back(fmt::format("{}: {}", path, fault));
        }
    }
    chosen.file = std::make_shared<const PeopleFile>(*std::move(read));
    return chosen;
}

} // namespace

Result<ChosenPeople> choosePeople(const Project& project, const Scenario& scenario,
                                  const PeopleArguments& arguments)
{
    if (arguments.file.empty() && (arguments.table != TableArguments() || !arguments.id.empty())) {
        return fail("--id and the flags about a table's file and cells need --people");
    }
    return !arguments.file.empty() ? peopleInFile(project, scenario, arguments)
           : arguments.row         ? personOfProject(project, scenario, *arguments.row - 1)
                                   : rejectedPeople(scenario);
}

Result<std::vector<Person>> peopleOfFile(const Project& project, const Scenario& scenario,
                                         const PeopleArguments& arguments)
{
    auto chosen = choosePeople(project, scenario, arguments);
    ICR_TRY(chosen);
    if (!chosen->file) {
        return {};
    }
    std::ranges::for_each(chosen->warnings, warn);
    return std::move(chosen->people);
}

} // namespace icr::cli
