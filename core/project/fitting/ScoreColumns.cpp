#include "core/project/fitting/ScoreColumns.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/data/CellCleaning.h"
#include "core/data/ColumnTyping.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/TableSteps.h"
#include "core/project/fitting/HeldColumns.h"

namespace icr {
namespace {

Result<Column> readAsVariable(const TextTable& file, std::size_t column,
                              const ProjectVariable& variable)
{
    const ValueShape shape = shapeOf(variable.definition);
    std::vector<std::string> levels;
    while (levels.size() < shape.levelCount) {
        levels.push_back(levelName(variable.definition, levels.size()));
    }
    Inquiry inquiry(variable.answers);
    const TextTable cells = cleanCells(
        file, column, levels.empty() ? Expected::KnownNumbers : Expected::Levels, inquiry);
    ICR_TRY(checkAnswered(inquiry.diagnostics()));
    return readColumnAs(cells, 0, levels.empty() ? ValueKind::Continuous : shape.kind, levels);
}

} // namespace

std::vector<OwnScores> scoreColumnsOf(const std::shared_ptr<const Table>& table,
                                      const Project& project)
{
    std::vector<OwnScores> found;
    for (const Column& column : table ? table->columns : std::span<const Column>()) {
        if (findVariable(project, column.name) == nullptr && holdsScores(column)) {
            found.push_back({table, column.name});
        }
    }
    return found;
}

Result<std::vector<OwnScores>> scoreColumnsOf(const TextTable& file, const Project& project)
{
    Table table;
    for (std::size_t at = 0; at < file.columnCount(); ++at) {
        const std::string& name = file.names()[at];
        const ProjectVariable* variable =
            name == project.outcome ? nullptr : findVariable(project, name);
        const Column* spare = project.table ? project.table->find(name) : nullptr;
        auto column = variable != nullptr ? readAsVariable(file, at, *variable)
                      : spare != nullptr  ? readColumnAs(file, at, spare->kind, spare->levels)
                                          : typeColumn(file, at);
        if (column) {
            table.columns.push_back(*std::move(column));
        } else if (variable != nullptr) {
            return fail(column.error());
        }
    }
    std::vector<OwnScores> found =
        scoreColumnsOf(std::make_shared<const Table>(std::move(table)), project);
    if (found.empty()) {
        return fail("the table has no column of probabilities from 0 to 1");
    }
    return found;
}

Project withoutScores(Project project, const std::string& column)
{
    const bool needed =
        findVariable(project, column) != nullptr ||
        std::ranges::any_of(project.steps, [&](const TableStep& step) {
            return std::ranges::count(wordsOfStep(step), foldName(column), foldName) > 0;
        });
    const bool kept = project.table && project.table->find(column) != nullptr;
    return kept && !needed ? withoutColumns(std::move(project), {&column, 1}) : project;
}

} // namespace icr
