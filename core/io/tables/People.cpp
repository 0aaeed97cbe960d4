#include "core/io/tables/People.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/classifier/Classifier.h"
#include "core/data/CellCleaning.h"
#include "core/data/ColumnReading.h"
#include "core/data/ColumnTyping.h"
#include "core/data/Dates.h"
#include "core/data/TableText.h"
#include "core/io/tables/CsvWriter.h"
#include "core/model/Abduction.h"
#include "core/model/Intervention.h"
#include "core/model/LinkedValues.h"
#include "core/project/editing/TableSteps.h"

#include <map>

namespace icr {
namespace {

Result<Column> readFeature(const TextTable& table, std::size_t column, const Model& model,
                           NodeId node, std::size_t rowsAbove = 0)
{
    const ValueKind kind = hasLevels(model.kind(node)) ? model.kind(node) : ValueKind::Continuous;
    return readColumnAs(table, column, kind, model.levels(node), rowsAbove);
}

enum class BadRows { Refuse, LeaveOut };

/// By row, the first cell that could not be read.
using CellFaults = std::map<std::size_t, Error>;

/// Each cell by itself, so that a bad one spoils only its row.
Column readCells(const TextTable& table, std::size_t column, const Model& model, NodeId node,
                 CellFaults& faults)
{
    Column result;
    const std::optional<DecimalMark> mark = table.decimalMarkOf(column);
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        TextTable cell({table.names()[column]});
        cell.setDecimalMark(mark);
        cell.appendRow(std::array{table.cell(row, column)});
        const auto read = readFeature(cell, 0, model, node, row);
        result.values.push_back(read ? read->values.front() : gap);
        if (!read) {
            faults.try_emplace(row, read.error());
        }
    }
    return result;
}

/// A computed feature needs no column.
Result<PerNode<Column>> readFeatures(const TextTable& table, const Context& context, BadRows bad,
                                     CellFaults& faults)
{
    const Model& model = context.model;
    PerNode<Column> columns(model.size());
    for (const NodeId node : model.features()) {
        const auto index = table.findColumn(model.name(node));
        if (!index && model.definition(node).computed) {
            continue;
        }
        if (!index) {
            return fail("there is no column for the feature {}; the columns are {}",
                        quote(model.name(node)), quoteList(table.names()));
        }
        // A variable that holds years may have been read from dates.
        auto years =
            model.kind(node) == ValueKind::Continuous && context.summaries[node].max < 10'000
                ? readDates(table, *index)
                : std::nullopt;
        auto column =
            years ? Column{.values = *std::move(years)} : readFeature(table, *index, model, node);
        if (!column && bad == BadRows::LeaveOut) {
            column = readCells(table, *index, model, node, faults);
        }
        ICR_TRY(column);
        columns[node] = *std::move(column);
    }
    return columns;
}

/// 1 where it was favourable. Empty if the table does not tell.
std::vector<double> observedOutcomes(const TextTable& table, const Model& model)
{
    const auto index = table.findColumn(model.name(model.outcome()));
    if (!index) {
        return {};
    }
    const std::string& favourable = model.levels(model.outcome())[1];
    const bool isCut = favourable.starts_with('<') || favourable.starts_with('>');
    auto column =
        isCut ? fail("a cut is no level") : readFeature(table, *index, model, model.outcome());
    column = column ? column : typeColumn(table, *index).and_then([&](const Column& values) {
        return divideOutcome(values, favourable);
    });
    column = column ? column : readFeature(table, *index, model, model.outcome());
    return column ? column->values : std::vector<double>();
}

Result<Values> featuresInRow(const PerNode<Column>& columns, std::size_t row, const Model& model)
{
    Values values(model.size());
    for (const NodeId node : model.features()) {
        values[node] = columns[node].values.empty() ? gap : columns[node].values[row];
    }
    if (std::ranges::all_of(model.features(), [&](NodeId node) { return isGap(values[node]); })) {
        return fail("it has no value at all");
    }
    values = withComputed(model, std::move(values));
    for (const NodeId node : model.features()) {
        if (const auto held = heldMember(model, values, node);
            held && *held != node && values[node] == 1) {
            return fail("{} and {} are both 1, but they are of one category",
                        quote(model.name(*held)), quote(model.name(node)));
        }
        if (const auto valid = model.checkValue(node, values[node]);
            !valid && !isGap(values[node])) {
            return fail(valid.error());
        }
    }
    return values;
}

/// One possible filling of the gaps settles it, which spares nearly everyone the sum over all.
Result<void> checkPossible(const Values& person, const Context& context)
{
    Values filled = person;
    for (const NodeId node : context.model.features()) {
        filled[node] = isGap(person[node]) ? context.summaries[node].min : person[node];
    }
    return Abduction::of(context.model, filled)
               ? Result<void>()
               : Abduction::of(context.model, person).map([](const Abduction&) {});
}

Result<PeopleFromTable> readRows(const TextTable& table, const Context& context, BadRows bad)
{
    const Model& model = context.model;
    CellFaults cellFaults;
    const auto columns = readFeatures(table, context, bad, cellFaults);
    ICR_TRY(columns);
    const std::vector<double> observed = observedOutcomes(table, model);
    PeopleFromTable result;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (cellFaults.contains(row)) {
            result.faults.push_back({row, cellFaults.at(row)});
            continue;
        }
        auto values = featuresInRow(*columns, row, model);
        if (values && bad == BadRows::LeaveOut) {
            values = checkPossible(*values, context).map([&] { return *values; });
        }
        if (values) {
            result.people.push_back({row, *std::move(values), 0,
                                     observed.empty() || isGap(observed[row])
                                         ? std::nullopt
                                         : std::optional(observed[row] == 1)});
            continue;
        }
        result.faults.push_back(
            {row, failAt(fmt::format("row {}", row + 1), values.error()).value()});
        if (bad == BadRows::Refuse) {
            return fail(result.faults.back().error);
        }
    }
    if (result.people.empty() && !result.faults.empty()) {
        return fail("{}, and no row can be used", result.faults.front().error.message);
    }
    giveScores(result.people, *context.classifier);
    return result;
}

void mergeCells(TextTable& table, const MergeLevels& step)
{
    const auto column = table.findColumn(step.column);
    TextTable merged({step.column});
    for (std::size_t row = 0; column && row < table.rowCount(); ++row) {
        const std::string_view cell = table.cell(row, *column);
        merged.appendRow(std::array{std::ranges::count(step.levels, foldName(cell), foldName) > 0
                                        ? std::string_view(step.into)
                                        : cell});
    }
    if (column) {
        table.replaceColumn(*column, std::move(merged));
    }
}

/// For a formula of columns that are no variables. Where it cannot be worked out, the column stays
/// absent, and is asked for.
void addCells(TextTable& table, const AddColumn& step, Inquiry& inquiry)
{
    Table inputs;
    for (const std::string& word : wordsOfStep(step)) {
        const auto index = table.findColumn(word);
        if (auto read = index ? readColumn(table, *index, {}, inquiry) : fail("no column");
            read && inputs.find(read->column.name) == nullptr) {
            inputs.columns.push_back(std::move(read->column));
        }
    }
    if (const auto added = applySteps(std::move(inputs), std::array<TableStep, 1>{step})) {
        TextTable cells({step.column});
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            cells.appendRow(std::array<std::string_view, 1>{
                table.decimalMark() == DecimalMark::Comma
                    ? replaceAll(cellText(added->columns.back(), row), ".", ",")
                    : cellText(added->columns.back(), row)});
        }
        table.appendColumn(std::move(cells));
    }
}

/// Gives each column `now:NAME` the name alone, and says whether there was one.
bool takeValuesOfPlans(TextTable& table)
{
    constexpr std::string_view prefix = "now:";
    if (std::ranges::none_of(table.names(), [&](const std::string& name) {
            return foldName(name).starts_with(prefix);
        })) {
        return false;
    }
    for (std::size_t column = table.columnCount(); column-- > 0;) {
        const std::string name(trim(table.names()[column]));
        foldName(name).starts_with(prefix) ? table.rename(column, name.substr(prefix.size()))
                                           : table.removeColumn(column);
    }
    return true;
}

/// Cleans the variables' cells as those of the project's own table were.
void cleanFeatures(TextTable& table, const Project& project, const Model& model, Inquiry& inquiry)
{
    for (const NodeId node : model.graph().nodes()) {
        const std::string& name = model.name(node);
        const auto column = table.findColumn(name);
        if (!column) {
            continue;
        }
        if (const std::string& unit = project.variables[indexOf(node)].wording.unit;
            !unit.empty() && !inquiry.answerTo({Choice::Unit, name})) {
            inquiry.give({Choice::Unit, name, {unit}});
        }
        ColumnDeclaration declaration = table.declared(*column);
        std::ranges::copy_if(model.levels(node), std::back_inserter(declaration.notGaps),
                             isGapText);
        table.declare(*column, std::move(declaration));
        const Expected expected =
            hasLevels(model.kind(node)) ? Expected::Levels : Expected::KnownNumbers;
        table.replaceColumn(*column, cleanCells(table, *column, expected, inquiry));
    }
}

} // namespace

Result<PeopleFromTable> readPeople(const TextTable& table, const Context& context)
{
    return readRows(table, context, BadRows::Refuse);
}

Result<PeopleFromTable> readPeople(TextTable table, const Project& project, const Context& context)
{
    Inquiry inquiry;
    auto people = readPeople(std::move(table), project, context, inquiry);
    ICR_TRY(checkAnswered(inquiry.diagnostics()));
    return people;
}

Result<PeopleFromTable> readPeople(TextTable table, const Project& project, const Context& context,
                                   Inquiry& inquiry)
{
    if (takeValuesOfPlans(table)) {
        return readRows(table, context, BadRows::LeaveOut);
    }
    for (const Answer& saved : answersOf(project)) {
        if (!inquiry.answerTo(saved)) {
            inquiry.give(saved);
        }
    }
    cleanFeatures(table, project, context.model, inquiry);
    for (const TableStep& step : project.steps) {
        if (const auto* merge = std::get_if<MergeLevels>(&step)) {
            mergeCells(table, *merge);
        } else if (const auto* add = std::get_if<AddColumn>(&step);
                   add != nullptr && !table.findColumn(add->column)) {
            addCells(table, *add, inquiry);
        }
    }
    return readRows(table, context, BadRows::LeaveOut);
}

std::vector<Result<Action>> readActions(const TextTable& table, const Model& model)
{
    constexpr std::string_view prefix = "set:";
    std::vector<Result<Action>> actions;
    std::map<NodeId, std::string> headings;
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        const std::string heading(trim(table.names()[column]));
        if (!foldName(heading).starts_with(prefix)) {
            continue;
        }
        actions.resize(table.rowCount());
        const std::string name(trim(std::string_view(heading).substr(heading.find(':') + 1)));
        auto node =
            std::ranges::find(model.features(), name, [&](NodeId own) { return model.name(own); });
        if (node == model.features().end()) {
            node = std::ranges::find(model.features(), foldName(name),
                                     [&](NodeId own) { return foldName(model.name(own)); });
        }
        if (node != model.features().end()) {
            if (const auto [first, isNew] = headings.emplace(*node, heading); !isNew) {
                return std::vector<Result<Action>>(
                    table.rowCount(), fail("the columns {} and {} set the same variable",
                                           quote(first->second), quote(heading)));
            }
        }
        CellFaults faults;
        const Column cells = node != model.features().end()
                                 ? readCells(table, column, model, *node, faults)
                                 : Column();
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            const std::string place = fmt::format("row {}, column {}", row + 1, quote(heading));
            if (!actions[row] || (cells.values.empty() && table.isGap(row, column))) {
                continue;
            }
            if (cells.values.empty() || faults.contains(row)) {
                actions[row] = faults.contains(row)
                                   ? fail(faults.at(row))
                                   : fail("{}: the model has no such feature", place);
            } else if (!isGap(cells.values[row])) {
                actions[row]->push_back({*node, cells.values[row]});
                if (const auto valid = model.checkValue(*node, cells.values[row]); !valid) {
                    actions[row] = failAt(place, valid.error());
                }
            }
        }
    }
    return actions;
}

Action actionOf(Action changes, const Values& person, const Model& model)
{
    std::ranges::sort(changes, {}, &Change::node);
    Action action = changes;
    std::erase_if(action,
                  [&](const Change& change) { return change.value == person[change.node]; });
    completeSwaps(model, person, action);
    const Intervention intervention(model, action);
    std::ranges::copy_if(changes, std::back_inserter(action),
                         [&](const Change& held) { return intervention.follows(held.node); });
    std::ranges::sort(action, {}, &Change::node);
    return action;
}

Result<double> parseValue(const Model& model, NodeId node, std::string_view text)
{
    TextTable cell({model.name(node)});
    cell.appendRow(std::array{trim(text)});
    const auto column = readFeature(cell, 0, model, node);
    if (!column || isGap(column->values.front())) {
        return fail("{}: {} is {}", quote(model.name(node)), quote(text),
                    model.levels(node).empty()
                        ? "not a number"
                        : "none of its levels " + quoteList(model.levels(node)));
    }
    ICR_TRY(model.checkValue(node, column->values.front()));
    return column->values.front();
}

std::string peopleAsCsv(const Model& model, const std::vector<Values>& people)
{
    CsvWriter csv;
    for (const NodeId node : model.graph().nodes()) {
        csv.text(model.name(node));
    }
    csv.endRow();
    for (const Values& person : people) {
        for (const NodeId node : model.graph().nodes()) {
            if (model.levels(node).empty()) {
                csv.exact(person[node]);
            } else {
                csv.text(model.format(node, person[node]));
            }
        }
        csv.endRow();
    }
    return csv.str();
}

} // namespace icr
