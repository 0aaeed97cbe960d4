#include "core/project/document/Halves.h"

#include "core/fit/FitRows.h"

namespace icr {
namespace {

/// For each row, how many of its people are in the first half.
std::vector<double> firstShares(const Weighting& weighting, std::size_t rows, Random& random)
{
    const std::vector<std::size_t> clusters = clusterNumbers(weighting, rows);

    const bool counted = weighting.clusters.empty() && !weighting.counts.empty();
    std::vector<double> shares(rows, 0);
    for (std::size_t row = 0; row < rows; ++row) {
        if (counted) {
            shares[row] = pickedOf(weighting.counts[row], 0.5, random);
        } else if (clusters[row] % 2 == 0) {
            shares[row] = weighting.count(row);
        }
    }
    return shares;
}

} // namespace

Halves splitInHalves(std::vector<Person> people, std::vector<std::size_t> rows,
                     std::span<const Column* const> columns, const Weighting& weighting, Seed seed)
{
    Random random(seed);
    if (weightingOfRows(weighting, rows, columns).isPlain()) {
        random.shuffle(people);
        const std::size_t half = people.size() / 2;
        return {std::move(people), half};
    }
    std::vector<std::size_t> order =
        shuffledByValues(rows, {columns.begin(), columns.end()}, weighting);
    random.shuffle(order);
    const Weighting all = weightingOfRows(weighting, order, columns);
    const std::vector<double> shares = firstShares(all, order.size(), random);
    const double scale =
        totalWeight(all.counts, order.size()) / totalWeight(rowWeights(all), order.size());

    Halves halves;
    std::vector<std::size_t> places;
    std::vector<double> counts;
    for (const bool first : {true, false}) {
        halves.firstCount = halves.people.size();
        for (std::size_t at = 0; at < order.size(); ++at) {
            if (const double count = first ? shares[at] : all.count(at) - shares[at]; count > 0) {
                const auto own = std::ranges::lower_bound(rows, order[at]) - rows.begin();
                halves.people.push_back(people[static_cast<std::size_t>(own)]);
                halves.people.back().weight = count * weightIn(all.weights, at) * scale;
                places.push_back(at);
                counts.push_back(count);
            }
        }
    }
    halves.weighting = weightingOfRows(all, places);
    if (!all.counts.empty()) {
        halves.weighting.counts = std::move(counts);
    }
    return halves;
}

} // namespace icr
