#include "core/data/Extremes.h"

#include "core/data/Weighting.h"

#include <algorithm>
#include <set>

namespace icr {
namespace {

constexpr std::size_t fewestForExtremes = 20;
constexpr double emptyStretch = 2;
/// Among fewer different values, as in counts of 0 to 2, a 7 is nothing strange.
constexpr std::size_t fewestUsualValues = 8;

bool hasManyValues(const std::vector<double>& values, UsualRange range)
{
    std::vector<double> seen;
    return std::ranges::any_of(values, [&](double value) {
        if (!range.excludes(value) && std::ranges::find(seen, value) == seen.end()) {
            seen.push_back(value);
        }
        return seen.size() == fewestUsualValues;
    });
}

} // namespace

UsualRange usualRangeOf(const Column& column)
{
    std::vector<double> values = hasLevels(column.kind) ? std::vector<double>() : column.values;
    std::erase_if(values, isGap);
    if (values.size() < fewestForExtremes || !hasManyValues(values, {})) {
        return {};
    }
    const std::ptrdiff_t few = std::max<std::ptrdiff_t>(1, std::ssize(values) / 100);
    auto first = values.begin() + few;
    auto last = values.end() - 1 - few;
    std::ranges::nth_element(values, first);
    std::nth_element(first + 1, last, values.end());
    std::sort(values.begin(), first);
    std::sort(last + 1, values.end());

    // The rest grows outwards for as long as a value is near enough to it.
    while (true) {
        const double reach = emptyStretch * (*last - *first);
        if (first != values.begin() && *first - *(first - 1) <= reach) {
            --first;
        } else if (last + 1 != values.end() && *(last + 1) - *last <= reach) {
            ++last;
        } else {
            break;
        }
    }
    const UsualRange range{*first, *last};
    return hasManyValues(values, range) ? range : UsualRange();
}

Summary summarizeUsual(const Column& column, const Weighting& weighting)
{
    std::vector<double> values = column.values;
    std::ranges::replace_if(
        values, [range = usualRangeOf(column)](double x) { return range.excludes(x); }, gap);
    return summarize(std::move(values), rowWeights(weighting));
}

} // namespace icr
