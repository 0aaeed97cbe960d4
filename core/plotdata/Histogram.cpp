#include "core/plotdata/Histogram.h"

#include "core/data/Weighting.h"

namespace icr {

Histogram binsFor(const Summary& values, std::size_t mostBins)
{
    const auto most = static_cast<double>(mostBins);
    const double range = values.max - values.min;
    if (values.whole && range < 1e15) {
        const double width = std::ceil((range + 1) / most);
        return {values.min - 0.5, width,
                std::vector<double>(static_cast<std::size_t>(std::ceil((range + 1) / width)))};
    }
    if (!(range > 0)) {
        return {values.min - 0.5, 1, {0}};
    }
    return {values.min, values.max / most - values.min / most, std::vector<double>(mostBins)};
}

Histogram countInto(Histogram bins, std::span<const double> values, std::span<const double> weights)
{
    const auto count = static_cast<double>(bins.shares.size());
    const double total = totalWeight(weights, values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (const double place = (values[row] - bins.start) / bins.width;
            place >= 0 && place <= count * (1 + 1e-9)) {
            bins.shares[static_cast<std::size_t>(std::min(place, count - 1))] +=
                weightIn(weights, row) / total;
        }
    }
    return bins;
}

Histogram histogramOf(const Scenario& scenario, NodeId node, std::size_t mostBins)
{
    std::vector<double> values;
    values.reserve(scenario.training.size() + scenario.heldOut.size());
    for (const Values& person : scenario.training) {
        values.push_back(person[node]);
    }
    // The weights of both halves are brought to one scale.
    std::vector<double> weights = rowWeights(scenario.weighting);
    const double scale =
        totalWeight(scenario.weighting.counts, values.size()) / totalWeight(weights, values.size());
    std::ranges::for_each(weights, [&](double& weight) { weight *= scale; });
    weights.resize(values.size(), 1);
    for (const Person& person : scenario.heldOut) {
        values.push_back(person.values[node]);
        weights.push_back(person.weight);
    }
    const std::size_t levels = scenario.context.model.levels(node).size();
    return countInto(levels > 0 ? Histogram{-0.5, 1, std::vector<double>(levels)}
                                : binsFor(scenario.context.summaries[node], mostBins),
                     values, weights);
}

} // namespace icr
