#include "core/data/Summary.h"

#include "core/data/Weighting.h"

#include <algorithm>

namespace icr {

Summary summarize(std::vector<double> values, std::span<const double> weights)
{
    std::vector<double> kept;
    for (std::size_t row = 0; row < weights.size(); ++row) {
        if (!isGap(values[row])) {
            kept.push_back(weights[row]);
        }
    }
    std::erase_if(values, isGap);
    if (values.empty()) {
        return {};
    }
    const auto [min, max] = std::ranges::minmax(values);
    Summary summary{.mean = min, .min = min, .max = max};
    summary.whole = std::ranges::all_of(values, [](double x) { return x == std::floor(x); });
    if (min < max) {
        // In units of a power of two near the largest value: exact, and no square overflows.
        const double unit = std::ldexp(1.0, std::ilogb(std::max(-min, max)));
        const double count = totalWeight(kept, values.size());
        double sum = 0;
        for (std::size_t row = 0; row < values.size(); ++row) {
            sum += weightIn(kept, row) * (values[row] / unit);
        }
        double squares = 0;
        for (std::size_t row = 0; row < values.size(); ++row) {
            const double offset = values[row] / unit - sum / count;
            squares += weightIn(kept, row) * offset * offset;
        }
        summary.mean = sum / count * unit;
        summary.deviation = std::sqrt(squares / std::max(count - 1, count / 2)) * unit;
    }
    if (!kept.empty()) {
        values = sortedByWeight(std::move(values), kept);
    }
    const auto nth = [&](std::ptrdiff_t rank) {
        std::ranges::nth_element(values, values.begin() + rank);
        return *(values.begin() + rank);
    };
    const std::ptrdiff_t last = std::ssize(values) - 1;
    const std::ptrdiff_t tail = (last + 50) / 100;
    summary.firstPercentile = nth(tail);
    summary.lastPercentile = nth(last - tail);
    return summary;
}

} // namespace icr
