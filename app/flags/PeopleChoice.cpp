#include "app/flags/PeopleChoice.h"

#include "core/data/MissingCodes.h"
#include "core/io/tables/People.h"
#include "core/io/tables/TableReader.h"

namespace icr::cli {
namespace {

ChosenPeople heldOutPeople(const Scenario& scenario, bool rejectedOnly)
{
    ChosenPeople chosen{rejectedOnly ? scenario.rejected() : scenario.heldOut};
    if (scenario.rowsWithGaps > 0) {
        chosen.warnings.push_back(fmt::format("rows of the table left out for a missing value: {}",
                                              scenario.rowsWithGaps));
    }
    if (chosen.people.empty()) {
        chosen.warnings.emplace_back("the classifier rejects nobody in the held-out half; raise "
                                     "--threshold, or give --people");
    }
    return chosen;
}

Result<ChosenPeople> peopleInFile(const Project& project, const Scenario& scenario,
                                  const std::string& path)
{
    auto table = readTable(path);
    ICR_TRY(table);
    for (const ProjectVariable& variable : project.variables) {
        if (const auto column = table->findColumn(variable.definition.name);
            column && !variable.missing.empty()) {
            table->replaceColumn(*column, withCodesAsGaps(*table, *column, variable.missing));
        }
    }
    auto read = readPeople(*table, scenario.context);
    if (!read) {
        return failAt(path, read.error());
    }
    ChosenPeople chosen{std::move(read->people)};
    if (const auto& gaps = read->rowsWithGaps; !gaps.empty()) {
        chosen.warnings.push_back(
            fmt::format("{}: rows left out for a missing value: {}, the first being row {}", path,
                        gaps.size(), gaps.front() + 1));
    }
    return chosen;
}

} // namespace

Result<ChosenPeople> choosePeople(const Project& project, const Scenario& scenario,
                                  const PeopleArguments& arguments)
{
    auto chosen = arguments.file.empty() ? heldOutPeople(scenario, !arguments.row)
                                         : peopleInFile(project, scenario, arguments.file);
    if (!chosen || !arguments.row || chosen->people.empty()) {
        return chosen;
    }
    const auto found = std::ranges::find(chosen->people, *arguments.row - 1, &Person::row);
    if (found == chosen->people.end()) {
        return fail("--row: {} has no complete row {}; its first is {}",
                    arguments.file.empty() ? "the held-out half" : arguments.file, *arguments.row,
                    chosen->people.front().row + 1);
    }
    return ChosenPeople{{*found}};
}

} // namespace icr::cli
