#include "core/study/ValueGroups.h"

namespace icr {
namespace {

/// Where each group ends among the sorted values.
std::vector<std::size_t> groupEnds(const std::vector<double>& sorted, std::size_t bins)
{
    std::vector<std::size_t> changes;
    for (std::size_t at = 1; at <= sorted.size(); ++at) {
        if (at == sorted.size() || sorted[at] != sorted[at - 1]) {
            changes.push_back(at);
        }
    }
    if (changes.size() <= bins) {
        return changes;
    }
    std::vector<std::size_t> ends;
    for (std::size_t start = 0; start < sorted.size(); start = ends.back()) {
        const std::size_t share = (sorted.size() - start) / (bins - ends.size());
        ends.push_back(*std::ranges::lower_bound(changes, start + std::max<std::size_t>(share, 1)));
    }
    return ends;
}

/// The range of each group, with as few digits as tell the groups apart.
std::vector<std::string> groupNames(const Model& model, NodeId variable,
                                    const std::vector<double>& sorted,
                                    const std::vector<std::size_t>& ends)
{
    const bool whole = std::ranges::all_of(
        sorted, [](double x) { return x == std::round(x) && std::abs(x) < 1e12; });
    std::vector<std::string> names;
    for (int digits = whole ? 12 : 3; digits <= 17; ++digits) {
        names.clear();
        std::size_t start = 0;
        for (const std::size_t end : ends) {
            const std::string low = model.format(variable, sorted[start], digits);
            const std::string high = model.format(variable, sorted[end - 1], digits);
            names.push_back(low == high ? low : fmt::format("{} to {}", low, high));
            start = end;
        }
        if (std::ranges::adjacent_find(names) == names.end()) {
            break;
        }
    }
    return names;
}

} // namespace

std::vector<ValueGroup> groupValues(const Model& model, NodeId variable, std::vector<double> sorted,
                                    std::size_t bins)
{
    const std::size_t gaps = std::erase_if(sorted, isGap);
    const std::vector<std::size_t> ends =
        groupEnds(sorted, hasLevels(model.kind(variable)) ? sorted.size() : bins);
    std::vector<ValueGroup> groups;
    for (std::string& name : groupNames(model, variable, sorted, ends)) {
        const std::size_t start = groups.empty() ? 0 : ends[groups.size() - 1];
        groups.push_back({std::move(name), start, ends[groups.size()] - start});
    }
    if (gaps > 0) {
        groups.push_back({model.definition(variable).notApplicable ? "does not apply" : "not known",
                          sorted.size(), gaps});
    }
    return groups;
}

} // namespace icr
