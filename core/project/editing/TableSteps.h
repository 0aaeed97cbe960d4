#pragma once

#include "core/base/Result.h"
#include "core/data/Table.h"
#include "core/data/TableStep.h"
#include "core/model/Formula.h"

#include <span>

namespace icr {

/// An error names the step.
[[nodiscard]] Result<Table> applySteps(Table table, std::span<const TableStep> steps);

/// Such as `keep the rows where age >= 18`.
std::string describe(const TableStep& step);

/// The columns that the step reads, among other words.
std::vector<std::string> wordsOfStep(const TableStep& step);

void renameColumn(TableStep& step, std::string_view from, std::string_view to);

/// An outcome is reduced to two values. If it had more, a column of this name may keep them.
std::string undividedName(std::string_view outcome);
/// Makes filters and formulas read that column in place of the outcome. Returns whether any does.
bool readUndivided(std::span<TableStep> steps, std::string_view outcome);

std::vector<FormulaInput> formulaInputsOf(const Table& table);

} // namespace icr
