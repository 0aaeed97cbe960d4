#include "core/io/reports/StudyActions.h"

#include "core/base/Numbers.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/tables/CsvWriter.h"
#include "core/io/tables/People.h"
#include "core/io/tables/TableReader.h"

namespace icr {
namespace {

struct Applicant {
    StudyPlace place;
    const Person* person = nullptr;
};

std::string applicantId(std::string_view model, std::string_view run, std::string_view row)
{
    return fmt::format("{}/{}/{}", model, run, row);
}

/// In the study's order, and once for each row.
std::vector<std::pair<std::string, Applicant>> applicantsOf(const StudyResults& results)
{
    std::vector<std::pair<std::string, Applicant>> all;
    for (std::size_t project = 0; project < results.projects.size(); ++project) {
        const ProjectResults& studied = results.projects[project];
        for (std::size_t run = 0; run < studied.runs.size(); ++run) {
            for (const auto& participant : studied.runs[run].participants) {
                const StudyPlace place{project, run, participant->person.row};
                if (all.empty() || all.back().second.place != place) {
                    all.push_back({applicantId(studied.name, std::to_string(run + 1),
                                               std::to_string(place.row + 1)),
                                   {place, &participant->person}});
                }
            }
        }
    }
    return all;
}

/// So that actions for the people of another study are not taken for these.
Result<void> checkSamePerson(const TextTable& table, std::size_t row, const Values& person,
                             const Model& model)
{
    for (const NodeId node : model.features()) {
        const auto column = table.findColumn("now:" + model.name(node));
        const double value =
            column ? parseValue(model, node, table.cell(row, *column)).value_or(gap) : gap;
        if (std::abs(value - person[node]) > 1e-3 * (1 + std::abs(value))) {
            return fail("row {} has {} for {}, where the study's person has {}; was it made for a "
                        "study with other settings?",
                        row + 1, model.format(node, value), quote(model.name(node)),
                        model.format(node, person[node]));
        }
    }
    return {};
}

} // namespace

std::string applicantsCsv(const StudyResults& results)
{
    std::vector<std::string> names;
    for (const ProjectResults& studied : results.projects) {
        for (const NodeId node : studied.model.features()) {
            if (std::ranges::count(names, studied.model.name(node)) == 0) {
                names.push_back(studied.model.name(node));
            }
        }
    }
    CsvWriter csv;
    csv.texts({"id", "model", "run", "seed", "row", "score", "threshold"});
    for (const char* prefix : {"now:", "set:"}) {
        std::ranges::for_each(names, [&](const std::string& name) { csv.text(prefix + name); });
    }
    csv.endRow();
    for (const auto& [id, applicant] : applicantsOf(results)) {
        const auto& [place, person] = applicant;
        const ProjectResults& studied = results.projects[place.project];
        csv.texts({id, studied.name, std::to_string(place.run + 1),
                   std::to_string(static_cast<std::uint64_t>(studied.runs[place.run].seed)),
                   std::to_string(place.row + 1)})
            .number(person->score)
            .number(studied.runs[place.run].threshold);
        for (const std::string& name : names) {
            const auto node = studied.model.graph().find(name);
            const bool isFeature = node && std::ranges::count(studied.model.features(), *node) > 0;
            csv.text(isFeature ? studied.model.format(*node, person->values[*node], 14) : "");
        }
        csv.texts(std::vector<std::string>(names.size())).endRow();
    }
    return csv.str();
}

Result<GivenActions> readGivenActions(const TextTable& table, const StudyResults& results,
                                      std::string_view name)
{
    std::vector<std::vector<Result<Action>>> actions(results.projects.size());
    std::ranges::transform(results.projects, actions.begin(), [&](const ProjectResults& studied) {
        return readActions(table, studied.model);
    });
    if (actions.front().empty() || (!table.findColumn("id") && !table.findColumn("row"))) {
        return fail("it needs a column \"id\" or \"row\", and a column set:NAME for each feature "
                    "that is set");
    }
    const auto reader = [&table](std::string_view column, std::string_view otherwise) {
        return [&table, otherwise, found = table.findColumn(column)](std::size_t row) {
            return found ? trim(table.cell(row, *found)) : otherwise;
        };
    };
    const auto idOf = reader("id", ""), modelOf = reader("model", results.projects.front().name),
               runOf = reader("run", "1"), rowOf = reader("row", ""),
               methodOf = reader("method", ""), statusOf = reader("status", "found");
    bool isAmongOthers = false;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        isAmongOthers = isAmongOthers || methodOf(row) == name;
    }
    const auto listed = applicantsOf(results);
    const std::map<std::string, Applicant, std::less<>> applicants(listed.begin(), listed.end());
    GivenActions given;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (isAmongOthers && methodOf(row) != name) {
            continue;
        }
        auto found = applicants.find(idOf(row));
        if (std::ranges::count(idOf(row), '/') < 2) {
            found = applicants.find(applicantId(modelOf(row), runOf(row), rowOf(row)));
        }
        if (found == applicants.end()) {
            ++given.strangers;
            continue;
        }
        const auto& [place, person] = found->second;
        const Model& model = results.projects[place.project].model;
        ICR_TRY(checkSamePerson(table, row, person->values, model));
        ICR_TRY(actions[place.project][row]);
        const Action action = statusOf(row) == "found"
                                  ? actionOf(*actions[place.project][row], person->values, model)
                                  : Action();
        if (given.actions.try_emplace(place, action).first->second != action) {
            return fail("row {} has a second action for {}; keep the rows of one method and target",
                        row + 1, quote(found->first));
        }
    }
    if (given.actions.empty()) {
        return fail(
            "none of its rows is for one of the study's people; start from the study's applicants");
    }
    return given;
}

Result<StudyResults> withActionsFile(StudyResults results, const std::filesystem::path& path,
                                     const std::string& name, const FitControl& control)
{
    const auto table = readTable(path, {.padsShortRows = true});
    ICR_TRY(table);
    return withActionsTable(std::move(results), *table, textOfPath(path), name, control);
}

Result<StudyResults> withActionsTable(StudyResults results, const TextTable& table,
                                      std::string_view source, const std::string& name,
                                      const FitControl& control)
{
    const auto given = atPlace(source, readGivenActions(table, results, name));
    ICR_TRY(given);
    if (given->strangers > 0) {
        results.warnings.push_back(fmt::format(
            "{}: {} rows are for people who are not in the study", name, given->strangers));
    }
    return withGivenMethod(std::move(results), name, given->actions, control);
}

} // namespace icr
