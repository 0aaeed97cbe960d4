#include "core/project/fitting/SourceTable.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/ColumnTyping.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/GapMeaning.h"
#include "core/data/RowDesign.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/editing/TableSteps.h"

#include <algorithm>
#include <unordered_set>

namespace icr {

namespace {

Result<ReadColumn> readInRole(const TextTable& text, const ColumnToRead& wanted,
                              std::string_view favourable, Inquiry& inquiry)
{
    switch (wanted.role) {
    case ColumnRole::Outcome:
        return readOutcome(text, wanted.column, favourable, inquiry);
    case ColumnRole::Weights:
        return readWeights(text, wanted.column, inquiry);
    case ColumnRole::Clusters:
        return readClusters(text, wanted.column);
    case ColumnRole::Feature:
        break;
    }
    return readColumn(text, wanted.column, wanted.type, inquiry);
}

void askIfCategories(const TextTable& text, const ColumnToRead& wanted, const Column& outcome,
                     ColumnReading& reading)
{
    if (wanted.role != ColumnRole::Feature || wanted.type.kind || !reading.read ||
        !looksLikeCategories(reading.read->column, outcome)) {
        return;
    }
    const std::string& name = text.names()[wanted.column];
    const Answer taken =
        reading.inquiry.ask({.code = DiagnosticCode::CategoryCodes,
                             .variables = {name},
                             .answers = {{Choice::Unordered, name}, {Choice::Amounts, name}}});
    if (taken.choice == Choice::Unordered) {
        Inquiry settled(reading.inquiry.takenFor(name));
        reading.read = readColumn(text, wanted.column, {ValueKind::Unordered}, settled);
    }
}

/// A table of frequencies has a row for most combinations of its other columns' values, and never
/// two for one.
bool isFrequencyTable(const TextTable& text, std::string_view weights)
{
    double combinations = 1;
    std::vector<std::string> keys(text.rowCount());
    for (std::size_t column = 0; column < text.columnCount(); ++column) {
        std::unordered_set<std::string_view> values;
        for (std::size_t row = 0; text.names()[column] != weights && row < keys.size(); ++row) {
            values.insert(text.cell(row, column));
            keys[row].append(text.cell(row, column)).push_back('\0');
        }
        combinations *= static_cast<double>(std::max<std::size_t>(values.size(), 1));
        if (combinations > 2 * static_cast<double>(keys.size())) {
            return false;
        }
    }
    std::ranges::sort(keys);
    return std::ranges::adjacent_find(keys) == keys.end();
}

/// Puts the codes that were read as gaps back into the column, and returns the step that takes them
/// out again. Does nothing if that would not give the same column.
std::optional<TableStep> takeBackCodes(const TextTable& text, const ColumnToRead& wanted,
                                       const Inquiry& inquiry, Column& column)
{
    std::vector<Answer> answers = inquiry.takenFor(column.name);
    std::vector<std::string> codes;
    for (Answer& answer : answers) {
        if (answer.choice == Choice::Missing && !isGapText(trim(answer.values.at(0))) &&
            (hasLevels(column.kind) || parseNumber(trim(answer.values[0])))) {
            answer.choice = Choice::NotMissing;
            codes.push_back(answer.values[0]);
        }
    }
    if (codes.empty() || wanted.role != ColumnRole::Feature) {
        return std::nullopt;
    }
    Inquiry asItIs(std::move(answers));
    auto whole = readColumn(text, wanted.column, wanted.type, asItIs);
    if (!whole) {
        return std::nullopt;
    }
    std::erase_if(codes, [&](const std::string& code) {
        return hasLevels(whole->column.kind)
                   ? std::ranges::count(whole->column.levels, foldName(code), foldName) == 0
                   : std::ranges::count(whole->column.values, parseNumber(trim(code))) == 0;
    });
    const TableStep step = MarkMissing{column.name, codes};
    if (const auto stepped = applySteps({{whole->column}}, std::span(&step, 1));
        !stepped || !isSameColumn(stepped->columns[0], column)) {
        return std::nullopt;
    }
    column = std::move(whole->column);
    return step;
}

template <class Step>
bool isStepOf(const TableStep& step)
{
    return std::holds_alternative<Step>(step);
}

/// None if it cannot be read, which comes to light when all columns are.
std::optional<Column> dividedOutcome(const TextTable& text, const FitOptions& options,
                                     const Inquiry& inquiry)
{
    const auto column = text.findColumn(options.outcome);
    if (options.outcome.empty() || !column) {
        return std::nullopt;
    }
    Inquiry quiet(inquiry.given());
    auto outcome =
        readOutcome(text, *column, options.favourable, quiet).and_then([&](const ReadColumn& read) {
            return divideOutcome(read.column, options.favourable);
        });
    return outcome ? std::optional(*std::move(outcome)) : std::nullopt;
}

/// The options' steps, and those that the file declares or the answers ask for.
Result<std::vector<TableStep>> withDesignSteps(const TextTable& text, const FitOptions& options,
                                               Inquiry& inquiry)
{
    std::vector<TableStep> steps = options.steps;
    if (const std::string name = declaredWeights(text);
        !name.empty() && !options.unweighted && std::ranges::none_of(steps, isStepOf<WeighRows>)) {
        steps.emplace_back(WeighRows{name});
        inquiry.tell({.code = DiagnosticCode::DeclaredWeight, .variables = {name}});
    }
    const auto spelt = [&](const std::string& name) {
        const auto column = text.findColumn(name);
        return column ? text.names()[*column] : name;
    };
    if (std::ranges::none_of(steps, isStepOf<ClusterRows>)) {
        if (const std::string name = askAboutClusters(text, inquiry); !name.empty()) {
            steps.emplace_back(ClusterRows{spelt(name)});
        }
    }
    const bool mayBeCensored = inquiry.answerTo({Choice::Censored}) ||
                               std::ranges::any_of(text.names(), isNamedLikeFollowUp);
    if (!mayBeCensored || std::ranges::any_of(steps, isStepOf<SetHorizon>)) {
        return steps;
    }
    const auto outcome = dividedOutcome(text, options, inquiry);
    if (const auto answer = outcome ? askAboutFollowUp(text, *outcome, inquiry) : std::nullopt) {
        const std::optional<double> horizon = parseNumber(trim(answer->values[1]));
        if (!horizon) {
            return fail("the horizon {} is not a number", quote(answer->values[1]));
        }
        steps.emplace_back(SetHorizon{spelt(answer->values[0]), *horizon, outcome->name});
    }
    return steps;
}

void takeDesign(Table& table, const Table& other)
{
    table.weighting = other.weighting;
    for (Column& column : table.columns) {
        if (const Column* same = other.find(column.name)) {
            column.censoringWeights = same->censoringWeights;
        }
    }
}

/// Those that are wanted, and then the others that the steps read.
std::vector<ColumnToRead> withInputsOfSteps(const TextTable& text,
                                            std::span<const std::size_t> wanted,
                                            const FitOptions& options,
                                            std::span<const TableStep> steps)
{
    std::vector<ColumnToRead> columns;
    const auto add = [&](std::optional<std::size_t> column, ColumnRole role) {
        if (column && std::ranges::count(columns, *column, &ColumnToRead::column) == 0) {
            columns.push_back({*column, {}, role});
        }
    };
    const auto outcome = options.outcome.empty() ? std::nullopt : text.findColumn(options.outcome);
    for (const std::size_t column : wanted) {
        add(column, column == outcome ? ColumnRole::Outcome : ColumnRole::Feature);
    }
    // A column that another step reads keeps its values, even if it holds the clusters.
    std::vector<TableStep> ordered(steps.begin(), steps.end());
    std::ranges::stable_partition(
        ordered, [](const TableStep& step) { return !isStepOf<ClusterRows>(step); });
    for (const TableStep& step : ordered) {
        for (const std::string& word : wordsOfStep(step)) {
            add(text.findColumn(word), isStepOf<ClusterRows>(step)       ? ColumnRole::Clusters
                                       : designColumnOf(step) != nullptr ? ColumnRole::Weights
                                                                         : ColumnRole::Feature);
        }
    }
    for (const ColumnChoice& choice : options.columns) {
        const auto own =
            std::ranges::find(columns, text.findColumn(choice.column), &ColumnToRead::column);
        if (own != columns.end()) {
            own->type = {choice.kind, choice.levels};
        }
    }
    return columns;
}

/// The outcome is reduced to two values. If it had more, a last column keeps them, since a filter
/// or a formula that names the outcome means the values of the file.
Result<void> divideOutcomeIn(Table& table, std::size_t at, std::string_view favourable,
                             std::span<TableStep> steps)
{
    auto divided = divideOutcome(table.columns[at], favourable);
    ICR_TRY(divided);
    Column whole = std::exchange(table.columns[at], *std::move(divided));
    if (whole.kind != ValueKind::Binary && table.find(undividedName(whole.name)) == nullptr) {
        readUndivided(steps, whole.name);
        whole.name = undividedName(whole.name);
        table.columns.push_back(std::move(whole));
    }
    return {};
}

Result<void> settleWeights(const TextTable& text, const Table& source, std::span<TableStep> steps,
                           Inquiry& inquiry)
{
    const auto step = std::ranges::find_if(steps, isStepOf<WeighRows>);
    if (step == steps.end() || std::get<WeighRows>(*step).kind != WeighRows::Kind::Automatic) {
        return {};
    }
    auto& weighing = std::get<WeighRows>(*step);
    const auto before = applySteps(source, {steps.begin(), step});
    ICR_TRY(before);
    if (const Column* weights = before->find(weighing.column)) {
        weighing.kind = kindOfWeights(text, *weights, inquiry);
    }
    return {};
}

} // namespace

std::vector<ColumnReading> readColumns(const TextTable& text, std::span<const ColumnToRead> columns,
                                       std::string_view favourable,
                                       const std::vector<Answer>& answers,
                                       const FitControl& control)
{
    std::vector<ColumnReading> readings(columns.size(), {failAsCancelled(), Inquiry(answers)});
    const FitControl quiet{control.threads, control.stop};
    forEachCounted(columns.size(), quiet, [&](std::size_t at) {
        readings[at].read = readInRole(text, columns[at], favourable, readings[at].inquiry);
    });
    const auto place = static_cast<std::size_t>(
        std::ranges::find(columns, ColumnRole::Outcome, &ColumnToRead::role) - columns.begin());
    if (place == columns.size() || !readings[place].read) {
        return readings;
    }
    std::vector<const Column*> features;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (columns[at].role == ColumnRole::Feature && readings[at].read) {
            features.push_back(&readings[at].read->column);
        }
    }
    forEachCounted(columns.size(), quiet, [&](std::size_t at) {
        if (columns[at].role == ColumnRole::Feature && readings[at].read) {
            askWhatGapsMean(readings[at].read->column, features, readings[at].inquiry);
        }
    });
    if (const auto outcome = divideOutcome(readings[place].read->column, favourable)) {
        forEachCounted(columns.size(), quiet, [&](std::size_t at) {
            askIfCategories(text, columns[at], *outcome, readings[at]);
        });
    }
    return readings;
}

TextTable headerAfter(const TextTable& table, std::span<const TableStep> steps)
{
    std::vector<std::string> names = table.names();
    for (const TableStep& step : steps) {
        if (const auto* added = std::get_if<AddColumn>(&step)) {
            names.push_back(added->column);
        }
    }
    return TextTable(std::move(names));
}

std::string declaredWeights(const TextTable& text)
{
    for (std::size_t column = 0; column < text.columnCount(); ++column) {
        if (text.declared(column).isWeight) {
            return text.names()[column];
        }
    }
    return {};
}

WeighRows::Kind kindOfWeights(const TextTable& text, const Column& weights, Inquiry& inquiry)
{
    std::vector<Answer> answers{{Choice::SamplingWeights}, {Choice::CountWeights}};
    const auto kindOf = [](const Answer& answer) {
        return answer.choice == Choice::CountWeights ? WeighRows::Kind::Counts
                                                     : WeighRows::Kind::Sampling;
    };
    const Summary summary = summarize(weights.values);
    const auto said = inquiry.answerTo(answers[0]);
    if (!canBeCounts(weights)) {
        return kindOf(said.value_or(answers[0]));
    }
    if (summary.max <= 1 || isFrequencyTable(text, weights.name)) {
        return kindOf(said.value_or(answers[1]));
    }
    const auto rows = static_cast<double>(weights.values.size() - gapCount(weights));
    if (rows * summary.mean > mostPresumedCounts) {
        return kindOf(said.value_or(answers[0]));
    }
    // SPSS, whose files declare a weight, takes it for a count.
    if (declaredWeights(text) == weights.name) {
        std::ranges::reverse(answers);
    }
    return kindOf(inquiry.ask({.code = DiagnosticCode::WeightKind,
                               .variables = {weights.name},
                               .numbers = {rows, std::round(rows * summary.mean)},
                               .answers = answers}));
}

Result<SteppedTable> readSource(const TextTable& text, std::span<const std::size_t> columns,
                                const FitOptions& options, Inquiry& inquiry,
                                const FitControl& control)
{
    auto designed = withDesignSteps(text, options, inquiry);
    ICR_TRY(designed);
    std::vector<TableStep>& steps = *designed;
    const std::vector<ColumnToRead> wanted = withInputsOfSteps(text, columns, options, steps);
    std::vector<ColumnReading> readings =
        readColumns(text, wanted, options.favourable, inquiry.given(), control);
    std::ranges::for_each(readings, [&](const ColumnReading& one) { inquiry.append(one.inquiry); });

    SteppedTable result;
    Table source;
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        auto& [read, own] = readings[at];
        ICR_TRY(read);
        if (auto step = takeBackCodes(text, wanted[at], own, read->column)) {
            result.steps.push_back(*std::move(step));
        }
        result.units[read->column.name] = read->unit;
        if (read->holdsDates) {
            result.dates.insert(read->column.name);
        }
        source.columns.push_back(std::move(read->column));
    }
    if (const auto outcome = std::ranges::find(wanted, ColumnRole::Outcome, &ColumnToRead::role);
        outcome != wanted.end()) {
        ICR_TRY(divideOutcomeIn(source, static_cast<std::size_t>(outcome - wanted.begin()),
                                options.favourable, steps));
        for (const Column& column : source.columns) {
            if (looksLikeFollowUp(
                    column, source.columns[static_cast<std::size_t>(outcome - wanted.begin())])) {
                result.followUps.insert(column.name);
            }
        }
    }
    if (options.designOf) {
        takeDesign(source, *options.designOf);
    }
    result.steps.insert(result.steps.end(), steps.begin(), steps.end());
    ICR_TRY(settleWeights(text, source, result.steps, inquiry));
    result.table = std::make_shared<const Table>(std::move(source));
    if (result.steps.empty()) {
        return result;
    }
    auto table = applySteps(*result.table, result.steps);
    ICR_TRY(table);
    result.source = std::exchange(result.table, std::make_shared<const Table>(*std::move(table)));
    result.notes = describeDesign(*result.table, result.steps);
    return result;
}

} // namespace icr
