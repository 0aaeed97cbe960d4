#include "core/project/editing/TableSteps.h"

#include "core/base/Numbers.h"

#include "core/base/Text.h"
#include "core/fit/FitRows.h"
#include "core/project/editing/DesignSteps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <set>
#include <utility>

namespace icr {

namespace {

Result<Column*> stepColumn(Table& table, std::string_view name)
{
    std::vector<std::string> names;
    for (Column& column : table.columns) {
        if (column.name == name) {
            return &column;
        }
        names.push_back(column.name);
    }
    const auto likely = closestName(name, names);
    return fail("there is no column {}{}", quote(name),
                likely ? fmt::format("; did you mean {}?", quote(*likely)) : "");
}

/// As it would be read from a file.
void settleKind(Column& column)
{
    if (hasLevels(column.kind)) {
        column.kind = column.levels.size() == 2 ? ValueKind::Binary : column.kind;
    } else if (std::ranges::all_of(column.values,
                                   [](double x) { return isGap(x) || x == 0 || x == 1; })) {
        column.kind = ValueKind::Binary;
        column.levels = {"0", "1"};
    } else if (std::ranges::all_of(column.values,
                                   [](double x) { return isGap(x) || x == std::floor(x); })) {
        column.kind = ValueKind::Whole;
    }
}

/// Gives each level its new name. Those of one name become one, and those without any become gaps.
Result<void> recode(Column& column, const std::vector<std::string>& names)
{
    std::vector<std::string> levels;
    std::vector<double> codes;
    for (const std::string& name : names) {
        const auto known = std::ranges::find(levels, foldName(name), foldName);
        codes.push_back(name.empty() ? gap : static_cast<double>(known - levels.begin()));
        if (!name.empty() && known == levels.end()) {
            levels.push_back(name);
        }
    }
    if (levels.size() < 2) {
        return fail("{} would be left with fewer than two levels", quote(column.name));
    }
    for (double& value : column.values) {
        value = isGap(value) ? gap : codes[static_cast<std::size_t>(value)];
    }
    column.levels = std::move(levels);
    settleKind(column);
    return {};
}

bool isSameCell(std::string_view a, std::string_view b)
{
    return foldName(a) == foldName(b) ||
           (parseNumber(trim(a)) && parseNumber(trim(a)) == parseNumber(trim(b)));
}

Result<void> renameLevels(Column& column, const std::vector<std::string>& chosen,
                          const std::string& into)
{
    std::vector<std::string> names = column.levels;
    for (const std::string& text : chosen) {
        const auto level = std::ranges::find_if(
            column.levels, [&](const std::string& own) { return isSameCell(own, text); });
        if (level == column.levels.end()) {
            return fail("{} is none of the levels {}", quote(text), quoteList(column.levels));
        }
        names[static_cast<std::size_t>(level - column.levels.begin())] = into;
    }
    return recode(column, names);
}

void selectRows(Table& table, const std::vector<std::size_t>& rows)
{
    std::vector<std::size_t> fileRows(rows.size());
    std::ranges::transform(rows, fileRows.begin(),
                           [&](std::size_t row) { return table.fileRow(row); });
    for (Column& column : table.columns) {
        column = gather(column, rows);
    }
    table.fileRows = std::move(fileRows);
    table.weighting = weightingOfRows(table.weighting, rows);
}

Result<void> carryOut(const MarkMissing& step, Table& table)
{
    const auto found = stepColumn(table, step.column);
    ICR_TRY(found);
    Column& column = **found;
    if (step.codes.empty()) {
        return fail("it needs at least one code");
    }
    if (hasLevels(column.kind)) {
        return renameLevels(column, step.codes, {});
    }
    for (const std::string& text : step.codes) {
        const std::optional<double> code = parseNumber(trim(text));
        if (!code) {
            return fail("{} is not a number", quote(text));
        }
        std::ranges::replace(column.values, *code, gap);
    }
    if (std::ranges::all_of(column.values, isGap)) {
        return fail("{} would be left without any value", quote(column.name));
    }
    settleKind(column);
    return {};
}

Result<void> carryOut(const MergeLevels& step, Table& table)
{
    const auto column = stepColumn(table, step.column);
    ICR_TRY(column);
    if (!hasLevels((*column)->kind)) {
        return fail("{} holds numbers, not levels", quote(step.column));
    }
    if (step.levels.empty() || trim(step.into).empty()) {
        return fail("it needs at least one level, and a new name");
    }
    return renameLevels(**column, step.levels, std::string(trim(step.into)));
}

Result<void> carryOut(const KeepRows& step, Table& table)
{
    const auto formula = Formula::parse(step.condition, formulaInputsOf(table));
    ICR_TRY(formula);
    if (!formula->isCondition()) {
        return fail("it needs a comparison, such as age >= 18");
    }
    const std::vector<double> holds = formula->over(table.columns);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < holds.size(); ++row) {
        if (holds[row] == 1) {
            rows.push_back(row);
        }
    }
    if (rows.empty()) {
        return fail("no row meets it");
    }
    selectRows(table, rows);
    // A level that nobody is left in could not be fitted.
    for (Column& column : table.columns) {
        std::vector<std::string> names(column.levels.size());
        for (const double value : names.empty() ? std::vector<double>() : column.values) {
            if (!isGap(value)) {
                names[static_cast<std::size_t>(value)] =
                    column.levels[static_cast<std::size_t>(value)];
            }
        }
        if (const auto empty = std::ranges::count(names, "");
            empty > 0 && std::ssize(names) - empty > 1) {
            ICR_TRY(recode(column, names));
        }
    }
    return {};
}

Result<void> carryOut(const AddColumn& step, Table& table)
{
    if (trim(step.column).empty() || std::ranges::any_of(table.columns, [&](const Column& other) {
            return foldName(other.name) == foldName(step.column);
        })) {
        return fail("the new column needs a name that no other has");
    }
    const auto formula = Formula::parse(step.formula, formulaInputsOf(table));
    ICR_TRY(formula);
    Column column{.name = step.column, .values = formula->over(table.columns)};
    if (formula->named().empty() || std::ranges::all_of(column.values, isGap)) {
        return fail("the formula must name a column, and give a number for some row");
    }
    settleKind(column);
    table.columns.push_back(std::move(column));
    return {};
}

Result<void> carryOut(const WeighRows& step, Table& table)
{
    ICR_TRY(stepColumn(table, step.column).and_then([&](const Column* column) {
        return setWeights(table, *column, step.kind);
    }));
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (table.weighting.weight(row) > 0) {
            rows.push_back(row);
        }
    }
    selectRows(table, rows);
    return {};
}

Result<void> carryOut(const ClusterRows& step, Table& table)
{
    return stepColumn(table, step.column).and_then([&](const Column* column) {
        return setClusters(table, *column);
    });
}

} // namespace

Result<Table> applySteps(Table table, std::span<const TableStep> steps)
{
    const auto carryOutAny = [&]<class Step>(const Step& step) -> Result<void> {
        if constexpr (std::is_same_v<Step, SetHorizon>) {
            return stepColumn(table, step.column).and_then([&](const Column* time) {
                return setHorizon(table, *time, step, steps);
            });
        } else {
            return carryOut(step, table);
        }
    };
    std::vector<TableStep> inOrder(steps.begin(), steps.end());
    std::ranges::stable_partition(
        inOrder, [](const TableStep& step) { return !std::holds_alternative<SetHorizon>(step); });
    std::set<std::size_t> kinds;
    for (const TableStep& step : inOrder) {
        const auto done = designColumnOf(step) != nullptr && !kinds.insert(step.index()).second
                              ? fail("an earlier step does so already")
                              : std::visit(carryOutAny, step);
        if (!done) {
            return failAt("cannot " + describe(step), done.error());
        }
    }
    return table;
}

std::string describe(const TableStep& step)
{
    if (const auto* missing = std::get_if<MarkMissing>(&step)) {
        return fmt::format("treat {} in {} as missing", fmt::join(missing->codes, " and "),
                           quote(missing->column));
    }
    if (const auto* merge = std::get_if<MergeLevels>(&step)) {
        return fmt::format("{} {} of {} {} {}", merge->levels.size() == 1 ? "rename" : "merge",
                           quoteList(merge->levels), quote(merge->column),
                           merge->levels.size() == 1 ? "to" : "into", quote(merge->into));
    }
    if (const auto* keep = std::get_if<KeepRows>(&step)) {
        return "keep the rows where " + keep->condition;
    }
    if (const auto* add = std::get_if<AddColumn>(&step)) {
        return fmt::format("add the column {} = {}", quote(add->column), add->formula);
    }
    if (const auto* cluster = std::get_if<ClusterRows>(&step)) {
        return "cluster the rows by " + quote(cluster->column);
    }
    if (const auto* end = std::get_if<SetHorizon>(&step)) {
        return fmt::format("count the events up to {} = {}", quote(end->column), end->horizon);
    }
    return "weigh the rows by " + quote(std::get<WeighRows>(step).column);
}

std::vector<std::string> wordsOfStep(const TableStep& step)
{
    return std::visit(
        [](const auto& own) -> std::vector<std::string> {
            if constexpr (requires { own.condition; }) {
                return wordsOfFormula(own.condition);
            } else if constexpr (requires { own.formula; }) {
                return wordsOfFormula(own.formula);
            } else if constexpr (requires { own.outcome; }) {
                return {own.column, own.outcome};
            } else {
                return {own.column};
            }
        },
        step);
}

void renameColumn(TableStep& step, std::string_view from, std::string_view to)
{
    std::visit(
        [&](auto& own) {
            if constexpr (requires { own.column; }) {
                own.column = own.column == from ? std::string(to) : own.column;
            }
            if constexpr (requires { own.outcome; }) {
                own.outcome = own.outcome == from ? std::string(to) : own.outcome;
            }
            if constexpr (requires { own.condition; }) {
                own.condition = formulaWithName(own.condition, from, to);
            }
            if constexpr (requires { own.formula; }) {
                own.formula = formulaWithName(own.formula, from, to);
            }
        },
        step);
}

std::string undividedName(std::string_view outcome)
{
    return fmt::format("{} in the file", outcome);
}

bool readUndivided(std::span<TableStep> steps, std::string_view outcome)
{
    bool any = false;
    for (TableStep& step : steps) {
        if (std::holds_alternative<KeepRows>(step) || std::holds_alternative<AddColumn>(step)) {
            renameColumn(step, outcome, undividedName(outcome));
            any = any || std::ranges::count(wordsOfStep(step), undividedName(outcome)) > 0;
        }
    }
    return any;
}

std::vector<FormulaInput> formulaInputsOf(const Table& table)
{
    std::vector<FormulaInput> inputs;
    inputs.reserve(table.columns.size());
    for (const Column& column : table.columns) {
        inputs.push_back({column.name, column.levels});
    }
    return inputs;
}

} // namespace icr
