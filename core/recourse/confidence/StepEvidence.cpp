#include "core/recourse/confidence/StepEvidence.h"

#include "core/model/Formula.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/PosteriorDraws.h"
#include <ranges>

namespace icr {
namespace {

/// The tests follow a choice of form on the same rows, so about 5% of tables of noise pass this.
constexpr double falseDiscoveryRate = 0.04;

/// The variables that a plan may set, and those that follow them before the outcome does.
NodeSet movableVariables(const Model& model, const PerNode<ActionRule>& rules)
{
    NodeSet movable(model.size(), false);
    for (const NodeId node : model.order()) {
        const bool isLever = rules[node].change != Permission::Locked &&
                             !model.definition(node).computed && !model.isHidden(node);
        movable[node] =
            node != model.outcome() &&
            (isLever || std::ranges::any_of(model.graph().parents(node),
                                            [&](NodeId parent) { return movable[parent]; }));
    }
    return movable;
}

/// The largest p-value that counts as a discovery, or below 0 if there is none.
double discoveryThreshold(std::vector<double> pValues)
{
    std::ranges::sort(pValues);
    const auto count = static_cast<double>(pValues.size());
    while (!pValues.empty() &&
           pValues.back() > falseDiscoveryRate * static_cast<double>(pValues.size()) / count) {
        pValues.pop_back();
    }
    return pValues.empty() ? -1 : pValues.back();
}

} // namespace

std::set<Edge> unshownArrows(const Model& model, const PerNode<ActionRule>& rules,
                             const std::map<Edge, double>& pValues)
{
    const NodeSet movable = movableVariables(model, rules);
    const auto familyOf = [&](Edge edge) {
        return std::pair<NodeId, bool>(edge.effect, movable[edge.cause]);
    };
    // By family, and then by the cause or its category's first member.
    std::map<std::pair<NodeId, bool>, std::map<NodeId, double>> families;
    for (const auto& [edge, p] : pValues) {
        const auto& category = model.category(edge.cause);
        families[familyOf(edge)][category.empty() ? edge.cause : category.front()] = p;
    }
    std::set<Edge> unshown;
    for (const auto& [edge, p] : pValues) {
        const auto family = families[familyOf(edge)] | std::views::values;
        if (p > discoveryThreshold({family.begin(), family.end()})) {
            unshown.insert(edge);
        }
    }
    return unshown;
}

StepEvidence::StepEvidence(const Context& context, std::shared_ptr<const PosteriorDraws> posterior)
    : m_posterior(std::move(posterior)),
      m_unshown(unshownArrows(context.model, context.rules, m_posterior->pValues))
{
}

NodeSet StepEvidence::shownCauses(const Model& model, std::optional<NodeId> held) const
{
    NodeSet shown(model.size(), false);
    shown[model.outcome()] = true;
    for (const NodeId effect : model.order() | std::views::reverse) {
        for (const NodeId cause : model.graph().parents(effect)) {
            shown[cause] = shown[cause] || (shown[effect] && effect != held &&
                                            !m_unshown.contains({cause, effect}));
        }
    }
    return shown;
}

PerNode<ActionRule> StepEvidence::narrow(const Context& context) const
{
    const NodeSet shown = shownCauses(context.model);
    PerNode<ActionRule> rules = context.rules;
    for (const NodeId node : context.model.features()) {
        if (context.model.role(node) == CausalRole::Cause && !shown[node]) {
            rules[node].change = Permission::Locked;
        }
    }
    return rules;
}

std::vector<Clash> StepEvidence::clashes(const Context& context, const ActionSpace& space) const
{
    const Model& model = context.model;
    const auto areTied = [&](NodeId a, NodeId b) {
        return std::ranges::any_of(context.constraints, [&](const auto& own) {
            return std::ranges::count(own->named(), a) > 0 &&
                   std::ranges::count(own->named(), b) > 0;
        });
    };
    std::vector<Clash> found;
    for (const Axis& effect : space.axes()) {
        const NodeSet shown = shownCauses(model, effect.node());
        for (const Axis& cause : space.axes()) {
            if (model.role(cause.node()) == CausalRole::Cause && !shown[cause.node()] &&
                !areTied(cause.node(), effect.node()) &&
                std::ranges::count(model.category(cause.node()), effect.node()) == 0) {
                found.push_back({cause.node(), effect.node()});
            }
        }
    }
    return found;
}

} // namespace icr
