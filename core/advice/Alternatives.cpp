#include "core/advice/Alternatives.h"

#include "core/recourse/actions/ActionSpace.h"

#include <set>

namespace icr {
namespace {

constexpr std::size_t mostSearches = 60;

using Nodes = std::set<NodeId>;

Nodes touchedBy(const Plan& plan)
{
    Nodes nodes;
    for (const Change& change : plan.action) {
        nodes.insert(change.node);
    }
    return nodes;
}

struct Branch {
    Nodes locked;
    Plan cheapest;
};

} // namespace

// Best first over sets of locked variables, as in Lawler's method for the k best solutions.
Result<std::vector<Plan>> findAlternatives(const Context& context, const Values& person,
                                           RecourseOptions options, const Criterion& criterion,
                                           std::size_t most, const std::stop_token& stop)
{
    ICR_TRY(checkActionable(context, options.method));
    options.wholeFront = false;
    options.outOfReach = OutOfReach::MostConfident;
    std::vector<Branch> open;
    std::set<Nodes> tried;
    const auto search = [&](const Nodes& locked) -> Result<void> {
        Context narrowed = context;
        for (const NodeId node : locked) {
            // A lock would also narrow the bounds of what it causes.
            narrowed.rules[node].never = {Ban()};
        }
        if (tried.size() == mostSearches || !tried.insert(locked).second) {
            return {};
        }
        return findRecourse(narrowed, person, options, {stop}, criterion)
            .map([&](const Recourse& found) {
                if (found.recommendations.front().status == Status::Found) {
                    open.push_back({locked, found.recommendations.front().plan});
                }
            });
    };

    std::vector<Plan> plans;
    ICR_TRY(search({}));
    while (!open.empty() && !stop.stop_requested()) {
        const auto next = std::ranges::min_element(
            open, {}, [](const Branch& branch) { return branch.cheapest.cost; });
        const Branch branch = *next;
        open.erase(next);
        const Nodes touched = touchedBy(branch.cheapest);
        const auto contained = std::ranges::find_if(plans, [&](const Plan& earlier) {
            return std::ranges::includes(touched, touchedBy(earlier));
        });
        const Nodes avoid = contained == plans.end() ? touched : touchedBy(*contained);
        if (contained == plans.end()) {
            plans.push_back(branch.cheapest);
        }
        if (plans.size() >= most) {
            break;
        }
        for (const NodeId node : avoid) {
            Nodes locked = branch.locked;
            locked.insert(node);
            ICR_TRY(search(locked));
        }
    }
    std::ranges::stable_sort(plans, {}, &Plan::cost);
    return plans;
}

} // namespace icr
