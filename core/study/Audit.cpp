#include "core/study/Audit.h"

#include "core/data/Summary.h"

#include <span>

namespace icr {
namespace {

using Members = std::span<const Participant* const>;

double quantile(const std::vector<double>& sorted, double share)
{
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - static_cast<double>(below));
}

GroupOutcome outcomeOf(Members members, std::size_t arm)
{
    GroupOutcome outcome;
    std::vector<double> costs;
    for (const Participant* member : members) {
        const Advice& advice = member->advice[arm];
        outcome.reachable += advice.aftermath || advice.status == Status::Already ? 1 : 0;
        if (advice.aftermath) {
            costs.push_back(advice.cost);
        }
    }
    outcome.acted = costs.size();
    if (!costs.empty()) {
        std::ranges::sort(costs);
        outcome.cost = {summarize(costs).mean, costs.front(),         quantile(costs, 0.25),
                        quantile(costs, 0.5),  quantile(costs, 0.75), costs.back()};
    }
    return outcome;
}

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

std::vector<Group> audit(const ProjectResults& project, NodeId variable, std::size_t bins)
{
    std::vector<const Participant*> everyone;
    for (const RunResults& run : project.runs) {
        for (const auto& participant : run.participants) {
            everyone.push_back(participant.get());
        }
    }
    const auto valueOf = [&](const Participant* one) { return one->person.values[variable]; };
    std::ranges::stable_sort(everyone, {}, valueOf);
    std::vector<double> values(everyone.size());
    std::ranges::transform(everyone, values.begin(), valueOf);

    const std::vector<std::size_t> ends =
        groupEnds(values, hasLevels(project.model.kind(variable)) ? values.size() : bins);
    const std::vector<std::string> names = groupNames(project.model, variable, values, ends);
    std::vector<Group> groups;
    std::size_t start = 0;
    for (const std::size_t end : ends) {
        const Members members = Members(everyone).subspan(start, end - start);
        Group group{names[groups.size()], members.size()};
        for (std::size_t arm = 0; arm < members.front()->advice.size(); ++arm) {
            group.arms.push_back(outcomeOf(members, arm));
        }
        groups.push_back(std::move(group));
        start = end;
    }
    return groups;
}

} // namespace icr
