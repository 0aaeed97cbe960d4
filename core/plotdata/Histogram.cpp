#include "core/plotdata/Histogram.h"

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

Histogram countInto(Histogram bins, std::span<const double> values)
{
    const auto count = static_cast<double>(bins.shares.size());
    for (const double value : values) {
        if (const double place = (value - bins.start) / bins.width;
            place >= 0 && place <= count * (1 + 1e-9)) {
            bins.shares[static_cast<std::size_t>(std::min(place, count - 1))] +=
                1 / static_cast<double>(values.size());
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
    for (const Person& person : scenario.heldOut) {
        values.push_back(person.values[node]);
    }
    const std::size_t levels = scenario.context.model.levels(node).size();
    return countInto(levels > 0 ? Histogram{-0.5, 1, std::vector<double>(levels)}
                                : binsFor(scenario.context.summaries[node], mostBins),
                     values);
}

} // namespace icr
