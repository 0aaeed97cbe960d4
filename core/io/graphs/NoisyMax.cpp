#include "core/io/graphs/NoisyMax.h"

#include "core/io/graphs/NetworkBuilder.h"

#include <algorithm>
#include <numeric>

namespace icr {

Result<std::vector<double>> expandNoisyMax(const NoisyMax& node)
{
    const auto& [width, parentStateCounts, strengths, parameters] = node;
    const std::size_t leak = std::reduce(parentStateCounts.begin(), parentStateCounts.end());
    if (strengths.size() != leak || parameters.size() != (leak + 1) * width) {
        return fail("it needs {} strengths and {} parameters, but has {} and {}", leak,
                    (leak + 1) * width, strengths.size(), parameters.size());
    }
    // The maximum is no stronger than a state if no cause is, so these chances multiply.
    std::vector<double> atMost = parameters;
    for (std::size_t cause = 0; cause <= leak; ++cause) {
        const std::span<double> own = std::span(atMost).subspan(cause * width, width);
        if (!normaliseChances(own)) {
            return fail("its parameters are not probabilities that add up to 1");
        }
        std::partial_sum(own.rbegin(), own.rend(), own.rbegin());
    }
    const std::span<const double> ofLeak = std::span(atMost).last(width);
    std::vector<double> table(ofLeak.begin(), ofLeak.end());
    std::size_t first = 0;
    for (const std::size_t count : parentStateCounts) {
        const std::span<const double> order = std::span(strengths).subspan(first, count);
        std::vector<double> wider(table.size() * count);
        for (std::size_t state = 0; state < count; ++state) {
            const auto rank = std::ranges::find(order, static_cast<double>(state));
            if (rank == order.end()) {
                return fail("its strengths do not list each state of each parent once");
            }
            const std::size_t cause = first + static_cast<std::size_t>(rank - order.begin());
            for (std::size_t at = 0; at < table.size(); ++at) {
                wider[(at / width * count + state) * width + at % width] =
                    table[at] * atMost[cause * width + at % width];
            }
        }
        table = std::move(wider);
        first += count;
    }
    for (std::size_t at = 0; at < table.size(); ++at) {
        table[at] -= (at + 1) % width == 0 ? 0 : table[at + 1];
    }
    return table;
}

} // namespace icr
