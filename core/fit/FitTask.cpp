#include "core/fit/FitTask.h"

#include "core/base/Text.h"
#include "core/data/Extremes.h"
#include "core/data/GapFills.h"
#include "core/fit/FitRows.h"
#include "core/fit/FormChoice.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace icr {

namespace {

/// Squares of larger numbers overflow.
constexpr double largestValue = 1e100;

Result<void> checkFittable(const Column& column)
{
    if (hasLevels(column.kind) && column.levels.size() > maxLevels) {
        return fail("column {} has {} different values, but a column of categories may have at "
                    "most {}",
                    quote(column.name), column.levels.size(), maxLevels);
    }
    if (std::ranges::any_of(column.values, [](double x) { return std::abs(x) > largestValue; })) {
        return fail("column {} has numbers beyond {}, which cannot be fitted; change its unit",
                    quote(column.name), largestValue);
    }
    return {};
}

/// With each value as often as it was counted, so that a pile at one end shows.
Column asCounted(Column column, const Weighting& weighting)
{
    std::vector<double> values;
    std::vector<double> counts;
    for (std::size_t row = 0; row < weighting.counts.size(); ++row) {
        if (!isGap(column.values[row])) {
            values.push_back(column.values[row]);
            counts.push_back(weighting.counts[row]);
        }
    }
    if (!values.empty()) {
        const auto [low, high] = std::ranges::minmax(values);
        column.values = sortedByWeight(std::move(values), counts);
        column.values.front() = low;
        column.values.back() = high;
    }
    return column;
}

/// The first column is the variable's own. A row that lacks it counts only if its other values tell
/// something about it. Those with gaps come last, in the order of the fills.
std::vector<std::size_t> fillableRows(std::span<const Column* const> columns,
                                      const MechanismOptions& options)
{
    const GapFills& fills = *options.fills;
    std::vector<std::size_t> rows(fills.places.size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    std::erase_if(rows, [&](std::size_t row) { return fills.rows[fills.places[row]] == row; });
    rows.insert(rows.end(), fills.rows.begin(), fills.rows.end());
    for (const Column* column : columns) {
        const GapFills::OfColumn* own = fills.find(*column);
        const auto isFilled = [&](std::size_t row) {
            return own != nullptr &&
                   (column != columns.front() || (options.fillsOwnGaps && !own->notApplicable &&
                                                  own->informed[fills.places[row]]));
        };
        std::erase_if(rows, [&, usual = usualRangeOf(*column)](std::size_t row) {
            return isGap(column->values[row]) ? !isFilled(row)
                                              : usual.excludes(column->values[row]);
        });
    }
    return rows;
}

/// That of the mean of what a straight fit leaves over.
double designEffectOf(const Column& column, std::span<const Column* const> parents,
                      const FitTask& task, const std::stop_token& stop)
{
    const FoldedRows data(column, parents, task, mostRowsToChooseOn);
    const auto straight = chooseForm(data, task.domain, MechanismChoice::Linear, task.trends, stop);
    if (!straight || stop.stop_requested()) {
        return 1;
    }
    const LinearPredictor& score = straight->fit->score();
    const bool hasCuts = straight->fit->fitter().family == Family::OrderedLogit;
    const double ratio = score.fit.varianceRatios[hasCuts ? score.basis.width() : 0];
    // At worst a cluster is worth one row.
    const double worst = data.cases().people(0) / static_cast<double>(data.groupEnds.size());
    return std::max(1.0, std::min(ratio, worst));
}

} // namespace

Result<FitTask> prepareFit(const Column& column, std::span<const Column* const> parents,
                           const MechanismOptions& options)
{
    if (hasLevels(column.kind) && column.levels.size() < 2) {
        return fail("column {} has the same value in every row, so nothing can be learnt from it; "
                    "leave it out",
                    quote(column.name));
    }
    std::vector<const Column*> all{&column};
    all.insert(all.end(), parents.begin(), parents.end());
    for (const Column* one : all) {
        ICR_TRY(checkFittable(*one));
    }
    FitTask task{
        .rows = !options.rows.empty()
                    ? std::vector(options.rows.begin(), options.rows.end())
                    : shuffledByValues(options.fills ? fillableRows(all, options) : usableRows(all),
                                       all, options.weighting),
        .trends = options.trends,
        .weighting = options.weighting,
        .fills = options.fills};
    if (totalWeight(weightingOfRows(task.weighting, task.rows).counts, task.rows.size()) <
        fewestRowsToFit) {
        return fail("only {} rows have a value for {}{}, and a fit needs {}", task.rows.size(),
                    quote(column.name), parents.empty() ? "" : " and all of its causes",
                    fewestRowsToFit);
    }

    if (!hasLevels(column.kind)) {
        task.domain =
            options.domain ? *options.domain : domainOf(asCounted(column, task.weighting));
    }
    task.trends.resize(parents.size());
    for (std::size_t at = 0; at < parents.size(); ++at) {
        const auto* filled = task.fills ? task.fills->find(*parents[at]) : nullptr;
        if (!canHaveTrend(parents[at]->kind, column.kind) ||
            (filled != nullptr && filled->notApplicable && hasLevels(parents[at]->kind))) {
            task.trends[at] = Trend::Free;
        }
    }
    if (!task.weighting.clusters.empty()) {
        task.designEffect = designEffectOf(column, parents, task, options.stop);
    }
    return task;
}

} // namespace icr
