#include "core/io/tables/People.h"

#include "core/base/Text.h"
#include "core/data/ColumnTyping.h"
#include "core/data/Dates.h"
#include "core/io/tables/CsvWriter.h"

namespace icr {
namespace {

Result<Column> readFeature(const TextTable& table, std::size_t column, const Model& model,
                           NodeId node)
{
    const ValueKind kind = hasLevels(model.kind(node)) ? model.kind(node) : ValueKind::Continuous;
    return readColumnAs(table, column, kind, model.levels(node));
}

} // namespace

Result<PeopleFromTable> readPeople(const TextTable& table, const Context& context)
{
    const Model& model = context.model;
    PerNode<Column> columns(model.size());
    for (const NodeId node : model.features()) {
        const auto index = table.findColumn(model.name(node));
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
        ICR_TRY(column);
        columns[node] = *std::move(column);
    }
    PeopleFromTable result;
    std::optional<Error> firstGap;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        Values values(model.size());
        for (const NodeId node : model.features()) {
            values[node] = columns[node].values[row];
            if (const auto valid = model.checkValue(node, values[node]); !valid) {
                const auto error = failAt(fmt::format("row {}", row + 1), valid.error());
                if (!isGap(values[node])) {
                    return error;
                }
                firstGap = firstGap.value_or(error.value());
            }
        }
        if (std::ranges::any_of(values, isGap)) {
            result.rowsWithGaps.push_back(row);
        } else {
            const double score = context.classifier->scoreOf(values);
            result.people.push_back({row, std::move(values), score});
        }
    }
    if (result.people.empty() && firstGap) {
        return fail("{}, and no row is complete", firstGap->message);
    }
    return result;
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
