#include "core/sensitivity/ArrowDoubts.h"

#include "core/data/Weighting.h"
#include "core/discover/FamilyScore.h"
#include "core/discover/ProjectSuggestion.h"
#include "core/fit/FitRows.h"
#include "core/model/Intervention.h"
#include "core/project/document/ModelColumns.h"
#include "core/project/document/Variables.h"

namespace icr {

namespace {

using ArrowChange = ArrowDoubt::Change;

constexpr std::size_t mostAddedArrows = 12;

std::vector<ArrowDoubt> changesToTry(const Project& project, const Model& model,
                                     const Action& action,
                                     std::span<const IndependenceTest> rejected)
{
    const CausalGraph& graph = model.graph();
    const Intervention intervention(model, action);
    const auto isSet = [&](NodeId node) {
        return std::ranges::count(action, node, &Change::node) > 0;
    };
    const auto carries = [&](NodeId node) {
        return node == model.outcome() ||
               (intervention.follows(node) && model.role(node) == CausalRole::Cause);
    };
    const auto variable = [&](NodeId node) -> const ProjectVariable& {
        return project.variables[indexOf(node)];
    };
    const std::vector<NodeId> given = unchangeableVariables(project);
    const auto mayDraw = [&](Edge edge) {
        return !isRuledOut(variable(edge.cause), variable(edge.effect)) &&
               !(std::ranges::count(given, edge.effect) > 0 && graph.parents(edge.effect).empty());
    };
    std::vector<ArrowDoubt> changes;
    for (const Edge edge : graph.edges()) {
        const bool bears = carries(edge.effect) || isSet(edge.effect) || isSet(edge.cause) ||
                           edge.cause == model.outcome();
        if (!bears || takesNoArrow(variable(edge.cause), variable(edge.effect))) {
            continue;
        }
        changes.push_back({{}, ArrowChange::Removed, edge});
        if (mayDraw({edge.effect, edge.cause}) &&
            !graph.descendants(graph.children(edge.cause))[edge.effect]) {
            changes.push_back({{}, ArrowChange::Reversed, edge});
        }
    }
    std::size_t added = 0;
    for (const IndependenceTest& test : rejected) {
        const auto bears = [&](NodeId node) { return carries(node) || isSet(node); };
        if ((!bears(test.first) && !bears(test.second)) || added++ >= mostAddedArrows) {
            continue;
        }
        for (const Edge edge : {Edge{test.first, test.second}, Edge{test.second, test.first}}) {
            if (mayDraw(edge) && graph.cycleClosedBy(edge).empty()) {
                changes.push_back({{}, ArrowChange::Added, edge});
            }
        }
    }
    return changes;
}

NewCauses causesAfter(const ArrowDoubt& doubt, const Project& project)
{
    const ProjectVariable& cause = project.variables[indexOf(doubt.edge.cause)];
    const ProjectVariable& effect = project.variables[indexOf(doubt.edge.effect)];
    NewCauses causes;
    const auto toggle = [&](const ProjectVariable& parent, const ProjectVariable& child) {
        const std::vector<VariableId> parents = parentsOf(project, child);
        if (std::set<VariableId>& own = causes[child.id] = {parents.begin(), parents.end()};
            own.erase(parent.id) == 0) {
            own.insert(parent.id);
        }
    };
    toggle(cause, effect);
    if (doubt.change == ArrowChange::Reversed) {
        toggle(effect, cause);
    }
    return causes;
}

/// A likelihood-ratio test at about 0.1%, on sums of curves.
bool isContradicted(const ArrowDoubt& doubt, const Project& project, const Model& model)
{
    const auto [cause, effect] = doubt.edge;
    const bool reversed = doubt.change == ArrowChange::Reversed;
    std::set<NodeId> ofEffect(model.graph().parents(effect).begin(),
                              model.graph().parents(effect).end());
    std::set<NodeId> ofCause(model.graph().parents(cause).begin(),
                             model.graph().parents(cause).end());
    ofCause.insert(cause);
    // Reversing an arrow whose ends share all other causes changes no independence.
    if (!project.table || doubt.change == ArrowChange::Added || (reversed && ofEffect == ofCause) ||
        model.hasHiddenCause(effect)) {
        return false;
    }
    std::vector<NodeId> nodes{cause, effect};
    std::ranges::copy_if(model.graph().nodes(), std::back_inserter(nodes), [&](NodeId node) {
        return node != doubt.edge.cause && !model.isHidden(node) &&
               (ofEffect.contains(node) || (reversed && ofCause.contains(node)));
    });
    std::vector<const Column*> needed(nodes.size());
    std::ranges::transform(nodes, needed.begin(),
                           [&](NodeId node) { return project.table->find(model.name(node)); });
    const std::vector<std::size_t> rows = completeRows(needed, 10'000);
    if (rows.empty() || nodes.size() > mostSuggestedColumns) {
        return false;
    }
    std::vector<Column> columns;
    std::array<ColumnSet, 2> others;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        columns.push_back(gather(*needed[at], rows));
        others[0][at] = at > 1 && ofCause.contains(nodes[at]);
        others[1][at] = at > 1 && ofEffect.contains(nodes[at]);
    }
    const ScoredColumns scored(columns);
    FamilyScore score(scored,
                      scored.weightsUnder(weightingOfRows(project.table->weighting, rows, needed)));
    // What the arrow adds in each direction.
    const auto worthOf = [&](std::size_t child, const ColumnSet& given) {
        const FamilyScore::Regression with = score.regress(child, ColumnSet(given).set(1 - child));
        const FamilyScore::Regression without = score.regress(child, given);
        return FamilyScore::Regression{with.gain - without.gain,
                                       with.parameters - without.parameters};
    };
    const FamilyScore::Regression drawn = worthOf(1, others[1]);
    const double freedom = std::max(drawn.parameters, 1.0);
    return 2 * (drawn.gain - (reversed ? worthOf(0, others[0]).gain : 0)) >
           freedom + 4 * std::sqrt(2 * freedom) + 4;
}

} // namespace

std::optional<OtherForecast> forecastUnder(const Context& other, const Model& own,
                                           const DoubtedPlan& plan)
{
    const std::optional<double> improvement = improvementUnder(other, plan);
    const std::optional<double> before = improvementUnder(other, {plan.person});
    if (!improvement || !before) {
        return std::nullopt;
    }
    OtherForecast forecast{*improvement, *before};
    for (const Change& step : plan.action) {
        if (own.role(step.node) == CausalRole::Cause &&
            other.model.role(step.node) != CausalRole::Cause) {
            forecast.gamingSteps.push_back(step.node);
        }
    }
    return forecast;
}

Result<std::vector<ArrowDoubt>> doubtArrows(const Project& project, const Context& context,
                                            OtherGraphs& graphs, const DoubtedPlan& plan,
                                            std::span<const IndependenceTest> rejected,
                                            const FitControl& control)
{
    std::vector<ArrowDoubt> doubts = changesToTry(project, context.model, plan.action, rejected);
    forEachCounted(doubts.size(), control, [&](std::size_t at) {
        ArrowDoubt& doubt = doubts[at];
        const auto other =
            graphs.rewired(project, context, causesAfter(doubt, project), control.stop);
        static_cast<OtherForecast&>(doubt) =
            (other ? forecastUnder(**other, context.model, plan) : std::nullopt)
                .value_or(OtherForecast{gap});
        doubt.contradicted =
            !isGap(doubt.improvement) && isContradicted(doubt, project, context.model);
        // Without its arrow a step is idle, and a classifier of that world would not reward it.
        if (doubt.change != ArrowChange::Reversed) {
            doubt.gamingSteps.clear();
        }
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    std::erase_if(doubts, [](const ArrowDoubt& doubt) { return isGap(doubt.improvement); });
    std::ranges::stable_sort(
        doubts, std::greater(),
        [own = forecastUnder(context, context.model, plan).value_or(OtherForecast()).gain()](
            const ArrowDoubt& doubt) { return std::abs(doubt.gain() - own); });
    return doubts;
}

} // namespace icr
