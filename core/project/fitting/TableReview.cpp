#include "core/project/fitting/TableReview.h"

#include "core/base/Numbers.h"
#include "core/data/ColumnTyping.h"
#include "core/data/MissingCodes.h"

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

} // namespace

Result<TableReview> reviewTable(const TextTable& table, std::span<const ColumnChoice> choices,
                                std::optional<std::size_t> outcome, std::string_view favourable,
                                const FitControl& control)
{
    TableReview review{.columns = std::vector<ColumnReview>(table.columnCount())};
    std::vector<Column> columns(table.columnCount());
    forEachCounted(columns.size(), control, [&](std::size_t at) {
        if (auto column = typeColumn(table, at,
                                     at == outcome ? ColumnChoice{.missing = choices[at].missing}
                                                   : choices[at])) {
            review.columns[at] = {.kind = column->kind,
                                  .levels = column->levels,
                                  .summary = summarize(column->values),
                                  .gaps = gapCount(*column),
                                  .suspects = suspectCodes(*column, table.declared(at).label)};
            review.columns[at].warning = warningFromLabel(*column, at, table.declared(at).label);
            columns[at] = *std::move(column);
        } else {
            review.columns[at].error = column.error();
        }
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    if (outcome) {
        review.favourableOffers = offersFor(columns[*outcome]);
    }
    if (outcome && !favourable.empty()) {
        if (auto divided = outcomeColumn(table, *outcome, favourable, choices[*outcome])) {
            review.favourableShare = summarize(divided->values).mean;
            review.columns[*outcome] = {
                .kind = ValueKind::Binary, .levels = divided->levels, .gaps = gapCount(*divided)};
            columns[*outcome] = *std::move(divided);
        } else {
            review.outcomeError = divided.error();
        }
    }
    Table readable;
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!review.columns[at].error) {
            readable.columns.push_back(std::move(columns[at]));
            places.push_back(at);
        }
    }
    for (const ColumnWarning& warning :
         columnWarnings(readable, review.favourableShare ? table.names()[*outcome] : "")) {
        review.columns[places[warning.column]].warning = warning;
    }
    return review;
}

} // namespace icr
