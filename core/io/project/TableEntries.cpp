#include "core/io/project/TableEntries.h"

#include "core/io/project/ProjectWords.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace icr {

namespace {

using json::Fields;
using json::Json;
using json::Object;

/// None, or one for each row. Each is from `least` to 1e12.
std::vector<double> readRowNumbers(Fields& fields, const char* key, std::size_t rows, double least,
                                   bool whole)
{
    std::vector<double> numbers;
    for (const Json& value : fields.list(key)) {
        numbers.push_back(value.is_number() ? value.get<double>() : gap);
    }
    const auto isValid = [&](double x) {
        return x >= least && x <= 1e12 && (!whole || x == std::floor(x));
    };
    if ((!numbers.empty() && numbers.size() != rows) || !std::ranges::all_of(numbers, isValid)) {
        fields.refuse(fmt::format("\"{}\" must have a {}number from {} to 1e12 for each row", key,
                                  whole ? "whole " : "", least));
        return {};
    }
    return numbers;
}

Column readColumn(Fields fields)
{
    Column column;
    fields.read("name", column.name);
    fields.rename("table, column " + quote(column.name));
    fields.choose("kind", words::valueKinds, column.kind);
    column.levels = readNames(fields, "levels");
    column.fileCodes = readCodes(fields, "fileCodes");
    for (const Json& value : fields.list("values")) {
        const double number = value.is_number() ? value.get<double>() : gap;
        const bool isCode = number >= 0 && number < static_cast<double>(column.levels.size()) &&
                            number == std::floor(number);
        if (!value.is_null() && (hasLevels(column.kind) ? !isCode : isGap(number))) {
            fields.refuse(fmt::format("row {} must be {} or null", column.values.size() + 1,
                                      hasLevels(column.kind) ? "the code of a level" : "a number"));
            break;
        }
        column.values.push_back(number);
    }
    column.censoringWeights =
        readRowNumbers(fields, "censoringWeights", column.values.size(), 1, false);
    fields.finish();
    return column;
}

/// A column that is only named is that of the other table.
Table readStoredTable(Fields fields, const Table* other)
{
    Table table;
    for (const Json& object : fields.list("columns")) {
        const Column* same = other != nullptr && object.is_string()
                                 ? other->find(object.get<std::string>())
                                 : nullptr;
        const Column& column = table.columns.emplace_back(
            same != nullptr ? *same
                            : readColumn(fields.within(
                                  object, fmt::format("column {}", table.columns.size() + 1))));
        if (column.values.size() != table.rowCount()) {
            fields.refuse(fmt::format("column {} has {} rows, but the first has {}",
                                      quote(column.name), column.values.size(), table.rowCount()));
        }
    }
    for (const Json& row : fields.list("fileRows")) {
        table.fileRows.push_back(row.is_number_unsigned() ? row.get<std::size_t>() - 1
                                                          : maxRows * maxRows);
    }
    if (!table.fileRows.empty() &&
        (table.fileRows.size() != table.rowCount() || !std::ranges::is_sorted(table.fileRows) ||
         table.fileRows.back() >= maxRows * maxRows)) {
        fields.refuse("\"fileRows\" must have a number from 1 for each row, in order");
    }
    table.weighting.counts = readRowNumbers(fields, "counts", table.rowCount(), 1, true);
    table.weighting.weights = readRowNumbers(fields, "weights", table.rowCount(), 1e-100, false);
    for (const double cluster : readRowNumbers(fields, "clusters", table.rowCount(), 0, true)) {
        table.weighting.clusters.push_back(static_cast<std::size_t>(cluster));
    }
    fields.finish();
    return table;
}

TableStep readTableStep(Fields fields)
{
    enum class Word { Missing, Merge, Filter, Formula, Weight, Cluster, Horizon, None };
    Word word = Word::None;
    fields.choose("do", words::tableSteps, word);
    const auto text = [&](const char* key) {
        std::string value;
        fields.read(key, value);
        return value;
    };
    TableStep step;
    if (word == Word::Missing) {
        step = MarkMissing{text("column"), readNames(fields, "codes")};
    } else if (word == Word::Merge) {
        step = MergeLevels{text("column"), readNames(fields, "levels"), text("into")};
    } else if (word == Word::Filter) {
        step = KeepRows{text("condition")};
    } else if (word == Word::Formula) {
        step = AddColumn{text("column"), text("formula")};
    } else if (word == Word::Weight) {
        fields.choose("kind", words::weightKinds,
                      step.emplace<WeighRows>(WeighRows{text("column")}).kind);
    } else if (word == Word::Cluster) {
        step = ClusterRows{text("column")};
    } else if (word == Word::Horizon) {
        fields.require(
            "horizon",
            step.emplace<SetHorizon>(SetHorizon{text("column"), 0, text("outcome")}).horizon);
    } else {
        fields.refuse("\"do\" is missing");
    }
    fields.finish();
    return step;
}

Object describeColumn(const Column& column)
{
    return Object()
        .add("name", column.name)
        .add("kind", words::valueKinds[static_cast<std::size_t>(column.kind)])
        .addUnless("levels", column.levels)
        .addUnless("fileCodes", column.fileCodes)
        .add("values", column.values)
        .addUnless("censoringWeights", column.censoringWeights);
}

std::string describeTable(const Table& table, const Table* other)
{
    std::vector<std::string> columns;
    for (const Column& column : table.columns) {
        const Column* namesake = other != nullptr ? other->find(column.name) : nullptr;
        columns.push_back("\n    " + (namesake != nullptr && isSameColumn(*namesake, column)
                                          ? json::literal(column.name)
                                          : describeColumn(column).onOneLine()));
    }
    std::vector<std::size_t> rows = table.fileRows;
    std::ranges::for_each(rows, [](std::size_t& row) { ++row; });
    return Object()
        .raw("columns", fmt::format("[{}\n  ]", fmt::join(columns, ",")))
        .addUnless("fileRows", rows)
        .addUnless("counts", table.weighting.counts)
        .addUnless("weights", table.weighting.weights)
        .addUnless("clusters", table.weighting.clusters)
        .onOneLine();
}

Object describeTableStep(const TableStep& step)
{
    Object object;
    object.add("do", words::tableSteps[step.index()]);
    if (const auto* missing = std::get_if<MarkMissing>(&step)) {
        object.add("column", missing->column).add("codes", missing->codes);
    } else if (const auto* merge = std::get_if<MergeLevels>(&step)) {
        object.add("column", merge->column).add("levels", merge->levels).add("into", merge->into);
    } else if (const auto* keep = std::get_if<KeepRows>(&step)) {
        object.add("condition", keep->condition);
    } else if (const auto* add = std::get_if<AddColumn>(&step)) {
        object.add("column", add->column).add("formula", add->formula);
    } else if (const auto* weigh = std::get_if<WeighRows>(&step)) {
        object.add("column", weigh->column)
            .add("kind", words::weightKinds[static_cast<std::size_t>(weigh->kind)]);
    } else if (const auto* cluster = std::get_if<ClusterRows>(&step)) {
        object.add("column", cluster->column);
    } else if (const auto* end = std::get_if<SetHorizon>(&step)) {
        object.add("column", end->column).add("horizon", end->horizon).add("outcome", end->outcome);
    }
    return object;
}

} // namespace

std::vector<std::string> readNames(Fields& fields, const char* key)
{
    std::vector<std::string> levels;
    for (const Json& level : fields.list(key)) {
        if (level.is_string() || level.is_number()) {
            levels.push_back(level.is_string() ? level.get<std::string>() : level.dump());
        } else {
            fields.refuse(key, level, "a list of names");
        }
    }
    return levels;
}

LevelCodes readCodes(Fields& fields, const char* key)
{
    LevelCodes codes;
    const Json* object = fields.find(key);
    if (object == nullptr) {
        return codes;
    }
    if (!object->is_object() || !std::all_of(object->begin(), object->end(),
                                             [](const Json& code) { return code.is_number(); })) {
        fields.refuse(key, *object, "an object with a number for each level");
        return codes;
    }
    for (const auto& entry : object->items()) {
        codes[entry.key()] = entry.value().get<double>();
    }
    return codes;
}

void readTables(Fields& fields, Project& project)
{
    if (const Json* object = fields.find("table")) {
        project.table = std::make_shared<const Table>(
            readStoredTable(fields.within(*object, "table"), nullptr));
    }
    if (const Json* object = fields.find("source")) {
        project.source = std::make_shared<const Table>(
            readStoredTable(fields.within(*object, "source"), project.table.get()));
    }
    for (const Json& object : fields.list("steps")) {
        project.steps.push_back(
            readTableStep(fields.within(object, fmt::format("step {}", project.steps.size() + 1))));
    }
    if (std::vector<std::string> ids = readNames(fields, "ids"); !ids.empty() && project.table) {
        project.ids = std::make_shared<const std::vector<std::string>>(std::move(ids));
    }
    if (project.steps.empty() == (project.source != nullptr) ||
        (project.source && !project.table)) {
        fields.refuse("\"steps\" and \"source\" go together, and with a \"table\"");
    }
}

std::vector<Answer> readAnswers(json::Fields& fields)
{
    std::vector<Answer> answers;
    for (std::string& code : readNames(fields, "missing")) {
        answers.push_back({Choice::Missing, {}, {std::move(code)}});
    }
    for (const json::Json& object : fields.list("answers")) {
        json::Fields own = fields.within(object, "answers");
        Answer& answer = answers.emplace_back();
        answer.values = readNames(own, "values");
        std::string word;
        own.require("is", word);
        own.choose("is", words::choices, answer.choice);
        own.finish();
    }
    return answers;
}

void addAnswers(json::Object& variable, std::span<const Answer> answers)
{
    std::vector<std::string> missing;
    std::vector<Object> others;
    for (const Answer& answer : answers) {
        if (answer.choice == Choice::Missing) {
            missing.insert(missing.end(), answer.values.begin(), answer.values.end());
        } else {
            others.push_back(Object()
                                 .add("is", words::choices[static_cast<std::size_t>(answer.choice)])
                                 .addUnless("values", answer.values));
        }
    }
    variable.addUnless("missing", missing).addUnless("answers", others);
}

void addTables(Object& file, const Project& project)
{
    if (project.table && project.source && !project.steps.empty()) {
        file.raw("steps", json::oneToALine(project.steps, describeTableStep))
            .raw("source", describeTable(*project.source, project.table.get()));
    }
    if (project.table) {
        file.addUnless("ids", project.ids ? *project.ids : std::vector<std::string>())
            .raw("table", describeTable(*project.table, nullptr));
    }
}

} // namespace icr
