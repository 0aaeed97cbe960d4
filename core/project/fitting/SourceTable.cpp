#include "core/project/fitting/SourceTable.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/project/editing/TableSteps.h"

#include <algorithm>

namespace icr {

namespace {

struct SourceColumn {
    Column column;
    std::optional<TableStep> step;
};

Result<SourceColumn> readSourceColumn(const TextTable& text, const ColumnToRead& wanted)
{
    auto column = wanted.favourable
                      ? outcomeColumn(text, wanted.column, *wanted.favourable, wanted.choice)
                      : typeColumn(text, wanted.column, wanted.choice);
    ICR_TRY(column);
    if (wanted.undivided) {
        column->name = undividedName(column->name);
        return SourceColumn{*std::move(column)};
    }
    ColumnChoice asItIs = wanted.choice;
    asItIs.missing.clear();
    auto whole = wanted.favourable || wanted.choice.missing.empty()
                     ? fail("there is nothing to take back")
                     : typeColumn(text, wanted.column, asItIs);
    if (!whole) {
        return SourceColumn{*std::move(column)};
    }
    MarkMissing step{column->name};
    std::ranges::copy_if(
        wanted.choice.missing, std::back_inserter(step.codes), [&](const std::string& code) {
            return hasLevels(whole->kind)
                       ? std::ranges::count(whole->levels, foldName(code), foldName) > 0
                       : std::ranges::count(whole->values, parseNumber(trim(code))) > 0;
        });
    const auto stepped = applySteps({{*whole}}, std::array<TableStep, 1>{step});
    return stepped && isSameColumn(stepped->columns[0], *column)
               ? SourceColumn{*std::move(whole), step}
               : SourceColumn{*std::move(column)};
}

} // namespace

Result<SteppedTable> readSource(const TextTable& text, std::span<const ColumnToRead> columns,
                                std::span<const TableStep> steps, const FitControl& control)
{
    std::vector<Result<SourceColumn>> read(columns.size());
    forEachInParallel(read.size(), control.threads, [&](std::size_t at) {
        read[at] =
            control.stop.stop_requested() ? failAsCancelled() : readSourceColumn(text, columns[at]);
    });
    SteppedTable result;
    Table source;
    for (Result<SourceColumn>& own : read) {
        ICR_TRY(own);
        source.columns.push_back(std::move(own->column));
        if (own->step) {
            result.steps.push_back(*std::move(own->step));
        }
    }
    result.steps.insert(result.steps.end(), steps.begin(), steps.end());
    result.table = std::make_shared<const Table>(std::move(source));
    if (result.steps.empty()) {
        return result;
    }
    auto table = applySteps(*result.table, result.steps);
    ICR_TRY(table);
    result.source = std::exchange(result.table, std::make_shared<const Table>(*std::move(table)));
    if (std::string note = describeWeighing(*result.source, result.steps); !note.empty()) {
        result.notes.push_back(std::move(note));
    }
    return result;
}

} // namespace icr
