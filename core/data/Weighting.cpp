#include "core/data/Weighting.h"

#include "core/data/Sorting.h"
#include <numbers>
#include <numeric>
#include <unordered_map>

namespace icr {

double totalWeight(std::span<const double> weights, std::size_t rows)
{
    return weights.empty() ? static_cast<double>(rows)
                           : std::accumulate(weights.begin(), weights.end(), 0.0);
}

Weighting weightingOfRows(const Weighting& all, std::span<const std::size_t> rows,
                          std::span<const Column* const> needed)
{
    const auto ofRows = [&]<class T>(const std::vector<T>& whole) {
        std::vector<T> part(whole.empty() ? 0 : rows.size());
        for (std::size_t at = 0; at < part.size(); ++at) {
            part[at] = whole[rows[at]];
        }
        return part;
    };
    Weighting own{ofRows(all.counts), ofRows(all.weights), ofRows(all.clusters)};
    for (const Column* column : needed) {
        if (column != nullptr && !column->censoringWeights.empty()) {
            own.weights.resize(rows.size(), 1);
            std::ranges::transform(own.weights, ofRows(column->censoringWeights),
                                   own.weights.begin(), std::multiplies());
        }
    }
    const double largest = own.weights.empty() ? 1 : std::ranges::max(own.weights);
    double sum = 0;
    double squares = 0;
    for (std::size_t at = 0; at < own.weights.size(); ++at) {
        own.weights[at] = std::max(own.weights[at] / largest, 1e-30);
        sum += own.weight(at);
        squares += own.weight(at) * own.weights[at];
    }
    std::ranges::for_each(own.weights, [&](double& weight) { weight *= sum / squares; });
    return own;
}

std::vector<double> rowWeights(const Weighting& weighting)
{
    std::vector<double> weights(std::max(weighting.counts.size(), weighting.weights.size()));
    for (std::size_t row = 0; row < weights.size(); ++row) {
        weights[row] = weighting.weight(row);
    }
    return weights;
}

std::vector<std::size_t> clusterNumbers(const Weighting& weighting, std::size_t rows)
{
    std::vector<std::size_t> numbers(rows);
    std::iota(numbers.begin(), numbers.end(), std::size_t{0});
    std::unordered_map<std::size_t, std::size_t> known;
    std::ranges::transform(weighting.clusters, numbers.begin(), [&](std::size_t cluster) {
        return known.try_emplace(cluster, known.size()).first->second;
    });
    return numbers;
}

double designEffectOfMean(std::span<const double> values, const Weighting& weighting)
{
    const std::vector<double> weights = rowWeights(weighting);
    const double total = totalWeight(weights, values.size());
    double mean = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        mean += weightIn(weights, row) * values[row] / total;
    }
    const std::vector<std::size_t> clusters = clusterNumbers(weighting, values.size());
    std::vector<double> sums(values.size(), 0);
    double independent = 1e-300;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double offset = weightIn(weights, row) * (values[row] - mean);
        sums[clusters[row]] += offset;
        independent += offset * (values[row] - mean);
    }
    return std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0) / independent;
}

std::vector<std::size_t> spacedByWeight(std::span<const double> weights, std::size_t count)
{
    const double spacing = totalWeight(weights, 0) / static_cast<double>(count);
    std::vector<std::size_t> rows;
    double reached = 0.5;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        reached += weights[row] / spacing;
        rows.resize(static_cast<std::size_t>(reached), row);
    }
    return rows;
}

std::vector<double> sortedByWeight(std::vector<double> values, std::span<const double> weights)
{
    constexpr double mostQuantiles = 20'000;
    if (weights.empty()) {
        sortNumbers(values);
        return values;
    }
    std::vector<KeyedRow> order(values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        order[row] = {values[row], row};
    }
    sortByKey(order);
    std::vector<double> inOrder(order.size());
    std::ranges::transform(order, inOrder.begin(), [&](KeyedRow own) { return weights[own.row]; });
    const auto rows = static_cast<double>(values.size());
    const double count = std::clamp(std::round(totalWeight(weights, 0)), std::min(rows, 10.0),
                                    std::max(rows, mostQuantiles));
    std::vector<double> quantiles;
    for (const std::size_t at : spacedByWeight(inOrder, static_cast<std::size_t>(count))) {
        quantiles.push_back(order[at].key);
    }
    return quantiles;
}

double pickedOf(double people, double chance, Random& random)
{
    const double mean = people * chance;
    if (chance >= 1) {
        return people;
    }
    if (mean > 30) {
        // The normal approximation, by Box and Muller.
        const double radius = std::sqrt(-2 * std::log(random.uniform()) * mean * (1 - chance));
        return std::clamp(
            std::round(mean + radius * std::cos(2 * std::numbers::pi * random.uniform())), 0.0,
            people);
    }
    // The runs of people who are passed over are geometric.
    double picked = -1;
    for (double seen = 0; seen <= people; ++picked) {
        seen += 1 + std::floor(std::log(random.uniform()) / std::log1p(-chance));
    }
    return picked;
}

std::vector<double> bootstrapCounts(const Weighting& weighting, std::size_t rows, Random& random)
{
    std::vector<double> counts(rows);
    if (weighting.clusters.empty() && !weighting.counts.empty()) {
        double left = totalWeight(weighting.counts, rows);
        double draws = left;
        for (std::size_t row = 0; row < rows; ++row) {
            draws -= counts[row] = pickedOf(draws, weighting.counts[row] / left, random);
            left -= weighting.counts[row];
        }
        return counts;
    }
    const std::vector<std::size_t> clusters = clusterNumbers(weighting, rows);
    std::vector<double> times(rows == 0 ? 0 : std::ranges::max(clusters) + 1, 0);
    for (std::size_t draw = 0; draw < times.size(); ++draw) {
        ++times[random.below(times.size())];
    }
    for (std::size_t row = 0; row < rows; ++row) {
        counts[row] = times[clusters[row]] * weighting.count(row);
    }
    return counts;
}

} // namespace icr
