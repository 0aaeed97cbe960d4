#include "core/project/fitting/TableReview.h"

#include "core/base/Numbers.h"
#include "core/data/ColumnTyping.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/RowDesign.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/fitting/SourceTable.h"

namespace icr {
namespace {

constexpr std::size_t mostOffers = 20;

std::vector<std::string> offersFor(const Column& column)
{
    if (hasLevels(column.kind)) {
        const auto shown =
            std::span(column.levels).first(std::min(column.levels.size(), mostOffers));
        return {shown.begin(), shown.end()};
    }
    std::vector<double> values = column.values;
    std::erase_if(values, isGap);
    if (values.empty()) {
        return {};
    }
    std::ranges::sort(values);
    const double median = values[values.size() / 2];
    values.erase(std::ranges::unique(values).begin(), values.end());
    std::vector<std::string> offers;
    if (values.size() <= mostOffers / 2) {
        std::ranges::transform(values, std::back_inserter(offers), formatExact);
    }
    if (values.size() > 2) {
        const bool lowest = median == values.front();
        offers.push_back((lowest ? ">" : ">=") + formatExact(median));
        offers.push_back((lowest ? "<=" : "<") + formatExact(median));
    }
    return offers;
}

std::vector<ColumnToRead> everyColumn(const ReviewRequest& request)
{
    std::vector<ColumnToRead> columns;
    for (const ColumnChoice& choice : request.choices) {
        const std::size_t at = columns.size();
        columns.push_back({at,
                           {choice.kind, choice.levels},
                           at == request.outcome   ? ColumnRole::Outcome
                           : at == request.weights ? ColumnRole::Weights
                                                   : ColumnRole::Feature});
    }
    return columns;
}

void describeValues(ColumnReview& review, const Column& column)
{
    review.kind = column.kind;
    review.levels = column.levels;
    review.summary = summarize(column.values);
    review.gaps = gapCount(column);
}

} // namespace

Result<TableReview> reviewTable(const TextTable& table, const ReviewRequest& request,
                                const FitControl& control)
{
    const std::optional<std::size_t> outcome = request.outcome;
    std::vector<ColumnReading> readings =
        readColumns(table, everyColumn(request), request.favourable, request.answers, control);
    TableReview review{.columns = std::vector<ColumnReview>(table.columnCount())};
    std::vector<Column> columns(table.columnCount());
    forEachCounted(columns.size(), control, [&](std::size_t at) {
        auto& [read, inquiry] = readings[at];
        ColumnReview& own = review.columns[at];
        if (read && at == request.weights) {
            kindOfWeights(table, read->column, inquiry);
        }
        own.diagnostics = inquiry.diagnostics();
        if (!read) {
            own.error = read.error();
            return;
        }
        describeValues(own, read->column);
        own.isUnchangeable =
            read->holdsDates || looksUnchangeable(read->column, table.declared(at).label);
        columns[at] = std::move(read->column);
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    Inquiry design(request.answers);
    askAboutClusters(table, design);
    if (outcome) {
        review.favourableOffers = offersFor(columns[*outcome]);
    }
    if (outcome && !request.favourable.empty() && !review.columns[*outcome].error) {
        if (auto divided = divideOutcome(columns[*outcome], request.favourable)) {
            review.favourableShare = summarize(divided->values).mean;
            describeValues(review.columns[*outcome], *divided);
            askAboutFollowUp(table, *divided, design);
            for (std::size_t at = 0; at < columns.size(); ++at) {
                review.columns[at].isUnchangeable |= looksLikeFollowUp(columns[at], *divided);
            }
            columns[*outcome] = *std::move(divided);
        } else {
            review.outcomeError = divided.error();
        }
    }
    review.questions = design.diagnostics();
    Table readable;
    std::vector<std::size_t> places;
    std::vector<Answer> answers;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!review.columns[at].error) {
            readable.columns.push_back(std::move(columns[at]));
            places.push_back(at);
            std::ranges::move(readings[at].inquiry.takenFor(table.names()[at]),
                              std::back_inserter(answers));
        }
    }
    for (const ColumnWarning& warning :
         columnWarnings(readable, review.favourableShare ? table.names()[*outcome] : "", answers)) {
        review.columns[places[warning.column]].warning = warning;
    }
    return review;
}

} // namespace icr
