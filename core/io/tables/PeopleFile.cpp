#include "core/io/tables/PeopleFile.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/tables/People.h"
#include "core/project/document/Variables.h"

#include "core/base/Inquiry.h"
#include <unordered_set>

namespace icr {

Result<PeopleFile> readPeopleFile(TextTable table, const Project& project, const Context& context,
                                  Inquiry& inquiry, const std::optional<std::string>& idColumn)
{
    PeopleFile file{table.rowCount()};
    const auto ids = idColumn == "" ? std::nullopt : table.findColumn(idColumn.value_or("id"));
    if (!ids && !idColumn.value_or("").empty()) {
        return fail("there is no column {} for the ids; the columns are {}", quote(*idColumn),
                    quoteList(table.names()));
    }
    file.idColumn = ids ? table.names()[*ids] : "";
    const std::vector<Result<Action>> actions = readActions(table, context.model);
    const auto methods = actions.empty() ? std::nullopt : table.findColumn("method");
    for (std::size_t row = 0; row < file.rowCount; ++row) {
        if (ids) {
            file.ids.emplace_back(trim(table.cell(row, *ids)));
        }
        if (methods) {
            const auto method = parseMethod(table.cell(row, *methods));
            file.methods.push_back(method ? std::optional(*method) : std::nullopt);
        }
    }
    std::unordered_set<std::string_view> seen;
    const auto twice = std::ranges::find_if(
        file.ids, [&](const std::string& id) { return !id.empty() && !seen.insert(id).second; });
    // A table of plans has a row for each method.
    if (twice != file.ids.end() && !methods) {
        inquiry.tell({.code = DiagnosticCode::Remark,
                      .texts = {fmt::format("Several rows have the id {}.", quote(*twice))}});
    }
    auto read = readPeople(std::move(table), project, context, inquiry);
    ICR_TRY(read);
    for (const auto& [row, error] : read->faults) {
        file.skipped[row] = error.message;
    }
    file.actions.resize(actions.size());
    for (Person& person : read->people) {
        if (!actions.empty() && !actions[person.row]) {
            file.skipped[person.row] = actions[person.row].error().message;
            continue;
        }
        if (!actions.empty()) {
            file.actions[person.row] = actionOf(*actions[person.row], person.values, context.model);
        }
        file.people.push_back(std::move(person));
    }
    if (file.people.empty() && !file.skipped.empty()) {
        return fail("{}, and no row can be used", file.skipped.begin()->second);
    }
    return file;
}

std::string likelyIdColumn(const TextTable& table, const Project& project)
{
    if (table.findColumn("id")) {
        return table.names()[*table.findColumn("id")];
    }
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        const std::string& name = table.names()[column];
        std::unordered_set<std::string_view> seen;
        bool tellsApart =
            findVariable(project, name) == nullptr && name.find(':') == std::string::npos;
        for (std::size_t row = 0; row < table.rowCount() && tellsApart; ++row) {
            const std::string_view cell = table.cell(row, column);
            const double number = parseNumber(cell).value_or(0);
            tellsApart = !table.isGap(row, column) && number == std::floor(number) &&
                         seen.insert(cell).second;
        }
        if (tellsApart) {
            return name;
        }
    }
    return {};
}

} // namespace icr
