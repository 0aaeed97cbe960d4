#include "core/project/fitting/TableGaps.h"

#include "core/base/Text.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/Summary.h"
#include "core/fit/MechanismFit.h"
#include "core/project/document/Variables.h"

#include <fmt/ranges.h>

namespace icr {

Table columnsInUse(const Project& project)
{
    Table used{.fileRows = project.table->fileRows, .weighting = project.table->weighting};
    for (const ProjectVariable& variable : project.variables) {
        if (const Column* column = columnOf(project, variable)) {
            used.columns.push_back(*column);
        }
    }
    return used;
}

std::size_t countRowsWithGaps(const Project& project)
{
    std::vector<char> lacking(project.table->rowCount(), 0);
    for (const ProjectVariable& variable : project.variables) {
        const Column* column =
            variable.definition.notApplicable ? nullptr : columnOf(project, variable);
        for (std::size_t row = 0; column != nullptr && row < lacking.size(); ++row) {
            lacking[row] = lacking[row] != 0 || isGap(column->values[row]) ? 1 : 0;
        }
    }
    return static_cast<std::size_t>(std::ranges::count(lacking, 1));
}

std::string describeGaps(const Project& project)
{
    const Table& table = *project.table;
    std::vector<std::string> counts;
    for (const Column& column : table.columns) {
        const ProjectVariable* variable = findVariable(project, column.name);
        if (const std::size_t count = gapCount(column);
            count > 0 && variable != nullptr && !variable->definition.notApplicable) {
            counts.push_back(fmt::format("{} in {}", count, quote(column.name)));
        }
    }
    if (counts.empty()) {
        return {};
    }
    const std::size_t rows = countRowsWithGaps(project);
    return fmt::format("{} of {} rows {} a missing value ({}). They count with what their other "
                       "values make likely.",
                       rows, table.rowCount(), rows == 1 ? "has" : "have", fmt::join(counts, ", "));
}

Result<void> checkFittable(const Project& project)
{
    const Table used = columnsInUse(project);
    if (const Column* outcome = used.find(project.outcome);
        outcome != nullptr && summarize(outcome->values).deviation == 0) {
        return fail("every row that is left has the same outcome");
    }
    return {};
}

} // namespace icr
