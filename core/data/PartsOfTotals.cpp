#include "core/data/PartsOfTotals.h"

#include <algorithm>

namespace icr {
namespace {

bool isPartOf(const Column& part, const Column& total)
{
    constexpr std::size_t fewestOverlaps = 20;
    const std::size_t rows = part.values.size();
    for (std::size_t row = 0; row < rows; ++row) {
        if (part.values[row] > total.values[row] || part.values[row] < 0) {
            return false;
        }
    }
    // Each part beside the total of someone else, whatever the order of the rows.
    std::vector<double> totals = total.values;
    std::erase_if(totals, isGap);
    std::ranges::sort(totals);
    std::size_t above = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        if (!isGap(part.values[row]) && !isGap(total.values[row])) {
            above += static_cast<std::size_t>(std::ranges::lower_bound(totals, part.values[row]) -
                                              totals.begin());
        }
    }
    return above > std::max(fewestOverlaps, rows / 100) * totals.size();
}

} // namespace

std::vector<PartOfTotal> findPartsOfTotals(std::span<const Column* const> columns)
{
    const std::size_t size = columns.size();
    std::vector<bool> holds(size * size);
    for (std::size_t at = 0; at < holds.size(); ++at) {
        const Column& part = *columns[at / size];
        const Column& total = *columns[at % size];
        holds[at] = &part != &total && !hasLevels(part.kind) && !hasLevels(total.kind) &&
                    isPartOf(part, total);
    }
    std::vector<PartOfTotal> found;
    for (std::size_t at = 0; at < holds.size(); ++at) {
        const PartOfTotal own{at / size, at % size};
        bool isNeeded = holds[at] && !holds[own.total * size + own.part];
        for (std::size_t between = 0; between < size && isNeeded; ++between) {
            isNeeded = !holds[own.part * size + between] || !holds[between * size + own.total];
        }
        if (isNeeded) {
            found.push_back(own);
        }
    }
    return found;
}

} // namespace icr
