#include "core/data/Summary.h"

#include "core/data/Table.h"

#include <algorithm>

namespace icr {

Summary summarize(std::vector<double> values)
{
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
        const auto count = static_cast<double>(values.size());
        double sum = 0;
        for (const double value : values) {
            sum += value / unit;
        }
        double squares = 0;
        for (const double value : values) {
            const double offset = value / unit - sum / count;
            squares += offset * offset;
        }
        summary.mean = sum / count * unit;
        summary.deviation = std::sqrt(squares / (count - 1)) * unit;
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
