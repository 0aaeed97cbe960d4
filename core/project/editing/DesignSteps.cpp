#include "core/project/editing/DesignSteps.h"

#include "core/base/Text.h"
#include "core/data/RowDesign.h"
#include "core/fit/Censoring.h"
#include "core/fit/FitRows.h"
#include "core/project/editing/TableSteps.h"

#include <set>

namespace icr {
namespace {

/// Of a column of numbers from 0.
Result<void> checkAmounts(const Table& table, const Column& column, std::string_view what)
{
    if (hasLevels(column.kind) && column.levels != std::vector<std::string>{"0", "1"}) {
        return fail("{} holds levels, and {}s are numbers", quote(column.name), what);
    }
    const auto negative = std::ranges::find_if(column.values, [](double x) { return x < 0; });
    if (negative != column.values.end()) {
        return fail("row {} has the {} {}, and none may be below 0",
                    table.fileRow(static_cast<std::size_t>(negative - column.values.begin())) + 1,
                    what, *negative);
    }
    return {};
}

std::vector<double> withZerosForGaps(std::vector<double> values)
{
    std::ranges::replace_if(values, isGap, 0.0);
    return values;
}

std::size_t clusterCount(const Table& table)
{
    return std::set(table.weighting.clusters.begin(), table.weighting.clusters.end()).size();
}

std::string describeHorizon(const Table& table, const SetHorizon& step)
{
    const Column* outcome = table.find(step.outcome);
    std::string text =
        fmt::format("The outcome is no event by {} = {}.", quote(step.column), step.horizon);
    if (outcome == nullptr || outcome->censoringWeights.empty()) {
        return text;
    }
    text += fmt::format(" It is not known for {} of the {} rows, and similar people who were "
                        "followed for longer count for more in their place.",
                        std::ranges::count_if(outcome->values, isGap), table.rowCount());
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (!isGap(outcome->values[row]) &&
            outcome->censoringWeights[row] >= largestCensoringWeight) {
            return text + " Some kinds of people are hardly ever followed that long, so an earlier "
                          "horizon is safer.";
        }
    }
    return text;
}

} // namespace

const std::string* designColumnOf(const TableStep& step)
{
    if (const auto* weigh = std::get_if<WeighRows>(&step)) {
        return &weigh->column;
    }
    if (const auto* cluster = std::get_if<ClusterRows>(&step)) {
        return &cluster->column;
    }
    const auto* horizon = std::get_if<SetHorizon>(&step);
    return horizon != nullptr ? &horizon->column : nullptr;
}

std::string horizonInWords(std::span<const TableStep> steps)
{
    for (const TableStep& step : steps) {
        if (const auto* horizon = std::get_if<SetHorizon>(&step)) {
            return fmt::format("by {} = {}", horizon->column, horizon->horizon);
        }
    }
    return {};
}

std::string noticeOfHorizon(std::span<const TableStep> steps)
{
    const std::string horizon = horizonInWords(steps);
    return horizon.empty() ? "" : fmt::format(" The outcome is no event {}.", horizon);
}

bool canBeCounts(const Column& weights)
{
    const std::vector<double> values = withZerosForGaps(weights.values);
    return totalWeight(values, 0) <= 1e12 &&
           std::ranges::all_of(values, [](double x) { return x == std::floor(x); });
}

Result<void> setWeights(Table& table, const Column& weights, WeighRows::Kind kind)
{
    ICR_TRY(checkAmounts(table, weights, "weight"));
    std::vector<double> values = withZerosForGaps(weights.values);
    const double total = totalWeight(values, 0);
    if (!(total > 0 && std::isfinite(total))) {
        return fail("the weights must add up to a number above 0");
    }
    if (kind == WeighRows::Kind::Counts && !canBeCounts(weights)) {
        return fail("counts must be whole numbers that add up to no more than 1e12");
    }
    const bool counts = kind == WeighRows::Kind::Automatic
                            ? canBeCounts(weights) && total <= mostPresumedCounts
                            : kind == WeighRows::Kind::Counts;
    table.weighting = {.clusters = std::move(table.weighting.clusters)};
    (counts ? table.weighting.counts : table.weighting.weights) = std::move(values);
    return {};
}

Result<void> setClusters(Table& table, const Column& clusters)
{
    // There must be one for each fold.
    constexpr std::size_t fewestClusters = 5;
    const std::vector<double>& values = clusters.values;
    if (const auto lacking = std::ranges::find_if(values, isGap); lacking != values.end()) {
        return fail("row {} has no value; fill it in, or keep only the rows that have one",
                    table.fileRow(static_cast<std::size_t>(lacking - values.begin())) + 1);
    }
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    table.weighting.clusters.clear();
    for (const double value : values) {
        table.weighting.clusters.push_back(
            static_cast<std::size_t>(std::ranges::lower_bound(sorted, value) - sorted.begin()));
    }
    if (const std::size_t count = clusterCount(table); count < fewestClusters) {
        return fail(
            "it has {} values, and at least {} clusters are needed; make it a cause instead", count,
            fewestClusters);
    }
    return {};
}

Result<void> setHorizon(Table& table, const Column& time, const SetHorizon& step,
                        std::span<const TableStep> steps)
{
    const auto outcome = std::ranges::find(table.columns, step.outcome, &Column::name);
    if (outcome == table.columns.end() || outcome->kind != ValueKind::Binary ||
        &*outcome == &time) {
        return fail("it needs an outcome with two values, in another column");
    }
    ICR_TRY(checkAmounts(table, time, "time"));
    if (!(step.horizon > 0 && std::isfinite(step.horizon))) {
        return fail("the horizon must be a number above 0");
    }
    std::vector<const Column*> covariates;
    for (const Column& column : table.columns) {
        const auto isDesign = [&](const TableStep& other) {
            return designColumnOf(other) != nullptr && *designColumnOf(other) == column.name;
        };
        // Another time, as that to a relapse, tells when a person was lost and not why.
        if (&column != &*outcome && column.name != undividedName(step.outcome) &&
            std::ranges::none_of(steps, isDesign) && !looksLikeFollowUp(column, *outcome)) {
            covariates.push_back(&column);
        }
    }
    Column known = outcomeAtHorizon(*outcome, time, step.horizon, covariates, table.weighting);
    if (std::ranges::count(known.values, 1.0) == 0) {
        return fail("nobody was followed that long without the event");
    }
    if (std::ranges::count(known.values, 0.0) == 0) {
        return fail("nobody had the event by then");
    }
    *outcome = std::move(known);
    return {};
}

std::vector<std::string> describeDesign(const Table& table, std::span<const TableStep> steps)
{
    const Weighting& weighting = table.weighting;
    std::vector<std::string> sentences;
    if (!weighting.counts.empty()) {
        sentences.push_back(fmt::format(
            "The weights are read as counts: the rows stand for {:.0f} people who were observed.",
            totalWeight(weighting.counts, 0)));
    } else if (!weighting.weights.empty()) {
        sentences.push_back(fmt::format("The weights are read as sampling weights: the {} rows are "
                                        "worth about {:.0f} equal ones.",
                                        table.rowCount(), totalWeight(weighting.weights, 0)));
    }
    if (!weighting.clusters.empty()) {
        sentences.push_back(fmt::format(
            "The rows lie in {} clusters, and the intervals rest on those.", clusterCount(table)));
    }
    for (const TableStep& step : steps) {
        if (const auto* horizon = std::get_if<SetHorizon>(&step)) {
            sentences.push_back(describeHorizon(table, *horizon));
        } else if (std::holds_alternative<WeighRows>(step) && weighting.isEven()) {
            sentences.emplace_back("An earlier release repeated the rows to weigh them. Apply that "
                                   "step again to fit with the weights themselves.");
        }
    }
    return sentences;
}

} // namespace icr
