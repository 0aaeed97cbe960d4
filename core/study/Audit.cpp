#include "core/study/Audit.h"

#include "core/data/Summary.h"

#include "core/study/ValueGroups.h"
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
        const ArmResult& advice = member->advice[arm];
        outcome.reachable += advice.realised || advice.status == Status::Already ? 1 : 0;
        if (advice.realised) {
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
    std::ranges::stable_sort(everyone, isLowerNumber, valueOf);
    std::vector<double> values(everyone.size());
    std::ranges::transform(everyone, values.begin(), valueOf);

    std::vector<Group> groups;
    for (const auto& [name, start, count] : groupValues(project.model, variable, values, bins)) {
        const Members members = Members(everyone).subspan(start, count);
        Group group{name, count};
        for (std::size_t arm = 0; arm < members.front()->advice.size(); ++arm) {
            group.arms.push_back(outcomeOf(members, arm));
        }
        groups.push_back(std::move(group));
    }
    return groups;
}

} // namespace icr
