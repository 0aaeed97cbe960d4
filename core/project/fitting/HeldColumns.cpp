#include "core/project/fitting/HeldColumns.h"
#include "core/data/ColumnReading.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/ModelMatching.h"
#include "core/project/fitting/FitProject.h"

namespace icr {

namespace {

Project withTablesChanged(Project project, const std::function<void(Table&)>& change)
{
    for (std::shared_ptr<const Table>* own : {&project.table, &project.source}) {
        if (*own) {
            Table table = **own;
            change(table);
            *own = std::make_shared<const Table>(std::move(table));
        }
    }
    return project;
}

} // namespace

Project withColumnsOfFile(Project project, const TextTable& file,
                          std::span<const std::string> names, Inquiry& inquiry)
{
    std::vector<Column> columns;
    for (const std::string& name : names) {
        if (auto read = readColumn(file, *file.findColumn(name), {}, inquiry)) {
            columns.push_back(std::move(read->column));
        }
    }
    return withTablesChanged(std::move(project), [&](Table& table) {
        for (const Column& column : columns) {
            Column own{column.name, column.kind, column.levels, {}, column.fileCodes};
            while (own.values.size() < table.rowCount()) {
                own.values.push_back(column.values[table.fileRow(own.values.size())]);
            }
            if (table.find(own.name) == nullptr) {
                table.columns.push_back(std::move(own));
            }
        }
    });
}

Project withoutColumns(Project project, std::span<const std::string> names)
{
    return withTablesChanged(std::move(project), [&](Table& table) {
        std::erase_if(table.columns, [&](const Column& column) {
            return std::ranges::count(names, column.name) > 0;
        });
    });
}

Result<Project> holdColumns(Project project, const std::stop_token& stop)
{
    std::vector<VariableId> added;
    for (const std::string& column : columnsToHold(project, unusedColumns(project))) {
        auto grown = addVariable(std::move(project), std::nullopt, column);
        ICR_TRY(grown);
        project = *std::move(grown);
        project.variables.back().rule.change = Permission::Locked;
        added.push_back(project.variables.back().id);
    }
    return added.empty() ? project : refitVariables(std::move(project), added, {.stop = stop});
}

} // namespace icr
