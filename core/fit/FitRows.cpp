#include "core/fit/FitRows.h"

#include "core/base/Random.h"
#include "core/data/Extremes.h"
#include "core/data/GapFills.h"
#include "core/fit/FitTask.h"

#include "core/data/Sorting.h"
#include <algorithm>
#include <numeric>
#include <tuple>

namespace icr {
namespace {

constexpr std::size_t foldCount = 5;
/// More clusters or weighted rows than this are pooled for the sandwich. It is a multiple of the
/// folds, and leaves a standard error unsure by about 4%.
constexpr std::size_t mostGroups = 51 * foldCount;

/// Some of the people of a row, by its place among those that are dealt out.
struct RowPart {
    std::size_t place = 0;
    double share = 1;
};

/// Each counted row's people are spread over the folds at random. What rounding or the domain's
/// ends hid of a number is guessed once for each part, so such rows of a short table get finer
/// parts.
std::vector<std::vector<RowPart>> dealCounted(std::span<const double> counts,
                                              const Column& response, const Domain& domain)
{
    std::vector<std::vector<RowPart>> folds(foldCount);
    Random random(Seed{0});
    for (std::size_t place = 0; place < counts.size(); ++place) {
        const double value = response.values[place];
        const bool guessed = domain.whole || value <= domain.min || value >= domain.max;
        const double finest = guessed ? std::ceil(1000 / static_cast<double>(counts.size())) : 1;
        double left = counts[place];
        for (std::size_t fold = 0; fold < foldCount; ++fold) {
            const double own = pickedOf(left, 1 / static_cast<double>(foldCount - fold), random);
            const double parts = std::min(own, finest);
            folds[fold].insert(folds[fold].end(), static_cast<std::size_t>(parts),
                               {place, own / std::max(parts, 1.0) / counts[place]});
            left -= own;
        }
    }
    return folds;
}

std::vector<std::vector<RowPart>> dealClusters(const Weighting& weighting, std::size_t rows)
{
    std::vector<std::vector<RowPart>> groups(weighting.isPlain() ? foldCount : mostGroups);
    const std::vector<std::size_t> clusters = clusterNumbers(weighting, rows);
    for (std::size_t place = 0; place < rows; ++place) {
        groups[clusters[place] % groups.size()].push_back({place});
    }
    return groups;
}

/// Sorts places among the rows by one column after another, with gaps last.
void sortPlaces(std::span<KeyedRow> places, std::span<const std::size_t> rows,
                std::span<const Column* const> columns,
                const std::function<void(std::span<KeyedRow>)>& sortAlike)
{
    if (columns.empty()) {
        return sortAlike(places);
    }
    for (KeyedRow& own : places) {
        const double value = columns.front()->values[rows[own.row]];
        own.key = isGap(value) ? Domain::unbounded : value;
    }
    sortByKey(places);
    for (auto first = places.begin(); first != places.end();) {
        const auto last =
            std::find_if(first, places.end(), [&](KeyedRow own) { return own.key != first->key; });
        if (last - first > 1) {
            sortPlaces({first, last}, rows, columns.subspan(1), sortAlike);
        }
        first = last;
    }
}

} // namespace

std::vector<std::size_t> usableRows(std::span<const Column* const> columns)
{
    std::vector<std::size_t> rows(columns.front()->values.size());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    for (const Column* column : columns) {
        std::erase_if(rows, [column, usual = usualRangeOf(*column)](std::size_t row) {
            return isGap(column->values[row]) || usual.excludes(column->values[row]);
        });
    }
    return rows;
}

std::vector<std::size_t> atMost(std::size_t most, std::vector<std::size_t> rows)
{
    if (rows.size() > most) {
        Random(Seed{0}).shuffle(rows);
        rows.resize(most);
        std::ranges::sort(rows);
    }
    return rows;
}

std::vector<std::size_t> shuffledByValues(std::vector<std::size_t> rows,
                                          std::vector<const Column*> columns,
                                          const Weighting& weighting)
{
    const auto rest = [&](std::size_t row) {
        double weight = weighting.weight(row);
        for (const Column* column : columns) {
            weight *= weightIn(column->censoringWeights, row);
        }
        return std::tuple(weighting.clusters.empty() ? 0 : weighting.clusters[row],
                          weighting.count(row), weight);
    };
    std::ranges::sort(columns, {}, &Column::name);
    const std::vector<std::size_t> given = rows;
    std::vector<KeyedRow> places(rows.size());
    std::ranges::for_each(places, [at = std::size_t{0}](KeyedRow& own) mutable { own.row = at++; });
    sortPlaces(places, given, columns, [&](std::span<KeyedRow> alike) {
        std::ranges::sort(alike, {},
                          [&](KeyedRow own) { return std::pair(rest(given[own.row]), own.row); });
    });
    std::ranges::transform(places, rows.begin(), [&](KeyedRow own) { return given[own.row]; });
    Random(Seed{0}).shuffle(rows);
    return rows;
}

std::vector<std::size_t> atMost(std::size_t most, std::vector<std::size_t> rows,
                                std::span<const Column* const> columns, const Weighting& weighting)
{
    if (weightingOfRows(weighting, rows, columns).isPlain()) {
        return atMost(most, std::move(rows));
    }
    rows = shuffledByValues(std::move(rows), {columns.begin(), columns.end()}, weighting);
    rows.resize(std::min(rows.size(), most));
    return rows;
}

std::vector<std::size_t> typicalRows(std::size_t most, std::vector<std::size_t> rows,
                                     std::span<const Column* const> columns,
                                     const Weighting& weighting)
{
    if (weightingOfRows(weighting, rows, columns).isEven()) {
        return atMost(most, std::move(rows), columns, weighting);
    }
    rows = shuffledByValues(std::move(rows), {columns.begin(), columns.end()}, weighting);
    std::vector<std::size_t> typical =
        spacedByWeight(rowWeights(weightingOfRows(weighting, rows, columns)), most);
    std::ranges::for_each(typical, [&](std::size_t& place) { place = rows[place]; });
    return typical;
}

FoldedRows::FoldedRows(const Column& column, std::span<const Column* const> parents,
                       const FitTask& task, std::size_t most, Copies wanted)
    : designEffect(task.designEffect)
{
    const auto chosen = std::span(task.rows).first(std::min(most, task.rows.size()));
    std::vector<const Column*> all(parents.begin(), parents.end());
    all.push_back(&column);
    const Weighting weighting = weightingOfRows(task.weighting, chosen, all);
    const bool counted = !weighting.counts.empty() && weighting.clusters.empty();
    const auto groups = counted ? dealCounted(weighting.counts, gather(column, chosen), task.domain)
                                : dealClusters(weighting, chosen.size());
    std::erase_if(all, [&](const Column* own) {
        const auto* filled = task.fills ? task.fills->find(*own) : nullptr;
        return filled == nullptr || filled->notApplicable;
    });
    const auto isFilled = [&](std::size_t row) {
        return std::ranges::any_of(all,
                                   [row](const Column* own) { return isGap(own->values[row]); });
    };
    hasFills = std::ranges::any_of(chosen, isFilled);
    copies = !hasFills ? 1 : wanted == Copies::All ? task.fills->copies : task.fills->fewCopies;
    for (std::size_t fold = 0; fold < foldCount; ++fold) {
        for (std::size_t group = fold; group < groups.size(); group += foldCount) {
            for (const auto& [place, share] : groups[group]) {
                const std::size_t times = copies > 1 && isFilled(chosen[place]) ? copies : 1;
                filledRows.insert(filledRows.end(), times > 1 ? 1 : 0, rows.size());
                rows.insert(rows.end(), times, chosen[place]);
                if (!weighting.isPlain() || copies > 1) {
                    weights.resize(rows.size(), share * weighting.weight(place) / designEffect /
                                                    static_cast<double>(times));
                }
            }
            if (groups.size() > foldCount && !groups[group].empty()) {
                groupEnds.push_back(rows.size());
            }
        }
        foldEnds.push_back(rows.size());
    }
    gatherColumns(column, parents, task.fills.get());
}

void FoldedRows::gatherColumns(const Column& column, std::span<const Column* const> parents,
                               const GapFills* fills)
{
    std::vector<std::size_t> copyOfRow(rows.size(), 0);
    for (const std::size_t first : filledRows) {
        std::iota(&copyOfRow[first], &copyOfRow[first] + copies, std::size_t{0});
    }
    const auto filled = [&](const Column& whole) {
        Column own = gather(whole, rows);
        const auto* fill = fills != nullptr ? fills->find(whole) : nullptr;
        for (std::size_t at = 0; at < rows.size() && fill != nullptr; ++at) {
            double& value = own.values[at];
            value = isGap(value) ? fills->valueOf(*fill, rows[at], copyOfRow[at]) : value;
        }
        return own;
    };
    response = filled(column);
    for (const Column* parent : parents) {
        predictors.push_back(filled(*parent));
        expressions.push_back(Expression::variable(parent->name));
    }
    for (std::size_t at = 0; at < parents.size() && fills != nullptr; ++at) {
        const auto* fill = fills->find(*parents[at]);
        if (fill == nullptr || !fill->notApplicable) {
            continue;
        }
        addNotApplicableLevel(predictors[at]);
        if (!hasLevels(predictors[at].kind)) {
            // No variable's name has a line break.
            Column marks{
                parents[at]->name + "\n", ValueKind::Binary, {"0", "1"}, predictors[at].values};
            std::ranges::for_each(marks.values, [&](double& value) {
                value = value == *fill->notApplicable ? 1 : 0;
            });
            predictors.push_back(std::move(marks));
            expressions.push_back(
                Expression::binary(Operation::Equal, expressions[at], *fill->notApplicable));
        }
    }
}

Column gather(const Column& column, std::span<const std::size_t> rows)
{
    Column result{column.name, column.kind, column.levels, std::vector<double>(rows.size()),
                  column.fileCodes};
    std::ranges::transform(rows, result.values.begin(),
                           [&](std::size_t row) { return column.values[row]; });
    for (std::size_t at = 0; at < rows.size() && !column.censoringWeights.empty(); ++at) {
        result.censoringWeights.push_back(column.censoringWeights[rows[at]]);
    }
    return result;
}

} // namespace icr
