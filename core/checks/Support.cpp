#include "core/checks/Support.h"

#include "core/model/Intervention.h"
#include "core/recourse/confidence/Forecast.h"

#include "core/expression/EquationTraits.h"
#include "core/recourse/actions/EmpiricalCdf.h"
#include <numbers>
#include <unordered_map>

namespace icr {
namespace {

constexpr std::size_t mostPeople = 20'000;
/// In standard deviations. The more rows there are, the narrower an empty patch can be told.
constexpr std::array patchRadii{0.5, 0.25, 0.125};
/// Rows that two values would share if they were independent. The chance of none is then under 1%.
constexpr double tellingAbsence = 5;
/// Of the people, the most who may be alone with their levels for a new combination to be unusual.
constexpr double mostAlone = 0.05;

/// Outside the rows' convex hull, they all lie to one side of some line through the point.
bool outsideCloud(const std::vector<double>& xs, const std::vector<double>& ys, double x, double y)
{
    std::vector<double> bearings(xs.size());
    std::ranges::transform(xs, ys, bearings.begin(), [&](double across, double up) {
        return std::atan2(up - y, across - x);
    });
    std::erase_if(bearings, isGap);
    if (bearings.empty()) {
        return true;
    }
    std::ranges::sort(bearings);
    bearings.push_back(bearings.front() + 2 * std::numbers::pi);
    return std::ranges::adjacent_find(bearings, [](double a, double b) {
               return b - a > std::numbers::pi + 1e-9;
           }) != bearings.end();
}

} // namespace

Support::Support(const Scenario& scenario)
    : m_model(scenario.context.model), m_summaries(scenario.context.summaries),
      m_columns(m_model.size())
{
    // Codes for a missing value would stretch the scale until any two people seemed near.
    for (const NodeId node :
         scenario.context.cdfs ? m_model.graph().nodes() : std::vector<NodeId>()) {
        m_summaries[node].deviation = (*scenario.context.cdfs)[node].scale();
    }
    const std::size_t count = scenario.training.size() + scenario.heldOut.size();
    for (std::size_t at = 0; at < count; at += count / mostPeople + 1) {
        const Values& person = at < scenario.training.size()
                                   ? scenario.training[at]
                                   : scenario.heldOut[at - scenario.training.size()].values;
        for (const NodeId node : m_model.graph().nodes()) {
            m_columns[node].push_back(person[node]);
        }
    }
}

Support::Rows Support::rowsLike(NodeId node, double value, double radius) const
{
    const double reach =
        hasLevels(m_model.kind(node))
            ? 0
            : std::max(radius * m_summaries[node].scale(), m_model.domain(node).whole ? 0.5 : 0);
    Rows rows(m_columns[node].size());
    std::ranges::transform(m_columns[node], rows.begin(),
                           [&](double other) { return std::abs(other - value) <= reach ? 1 : 0; });
    return rows;
}

Support::Features Support::unseenPair(NodeId node, const Values& before, const Values& after,
                                      double radius) const
{
    const Features& parents = m_model.graph().parents(node);
    std::vector<Rows> alike;
    std::vector<double> counts;
    for (const NodeId parent : parents) {
        counts.push_back(static_cast<double>(
            std::ranges::count(alike.emplace_back(rowsLike(parent, after[parent], radius)), 1)));
    }
    for (std::size_t a = 0; a < parents.size(); ++a) {
        for (std::size_t b = 0;
             b < parents.size() && !isSameNumber(after[parents[a]], before[parents[a]]); ++b) {
            const double expected = counts[a] * counts[b] / static_cast<double>(alike[a].size());
            if (expected < tellingAbsence ||
                std::inner_product(alike[a].begin(), alike[a].end(), alike[b].begin(), 0) > 0) {
                continue;
            }
            const bool numbers =
                !hasLevels(m_model.kind(parents[a])) && !hasLevels(m_model.kind(parents[b]));
            // A sum that holds all around an empty patch is taken to hold in it.
            if (!numbers || !traitsOf(m_model.definition(node).equation).isPlainSum() ||
                outsideCloud(m_columns[parents[a]], m_columns[parents[b]], after[parents[a]],
                             after[parents[b]])) {
                return {parents[a], parents[b]};
            }
        }
    }
    return {};
}

Support::Features Support::unseenLevels(NodeId effect, const Values& before,
                                        const Values& after) const
{
    Features nodes;
    std::ranges::copy_if(
        m_model.graph().parents(effect), std::back_inserter(nodes),
        [&](NodeId node) { return hasLevels(m_model.kind(node)) && !isGap(after[node]); });
    if (std::ranges::all_of(nodes, [&](NodeId node) { return after[node] == before[node]; })) {
        return {};
    }
    // Each combination gets a number, one parent at a time. The person's own is the last row.
    std::vector<std::size_t> cells(m_columns[nodes[0]].size() + 1);
    for (const NodeId node : nodes) {
        std::unordered_map<std::size_t, std::size_t> numbers;
        for (std::size_t row = 0; row < cells.size(); ++row) {
            const double level = row + 1 < cells.size() ? m_columns[node][row] : after[node];
            cells[row] =
                numbers
                    .try_emplace(cells[row] * (m_model.levels(node).size() + 1) +
                                     (isGap(level) ? 0 : 1 + static_cast<std::size_t>(level)),
                                 numbers.size())
                    .first->second;
        }
    }
    std::vector<std::size_t> sizes(cells.size());
    std::ranges::for_each(cells, [&](std::size_t cell) { ++sizes[cell]; });
    const auto others = static_cast<double>(std::ranges::count(sizes, 1U) - 1);
    return sizes[cells.back()] == 1 && others <= mostAlone * static_cast<double>(cells.size())
               ? nodes
               : Features();
}

std::optional<Diagnostic> Support::extrapolation(Forecast& forecast, const Action& action) const
{
    Values after = forecast.person();
    for (const Change& change : action) {
        after[change.node] = change.value;
    }
    for (const Consequence& consequence :
         forecast.consequences(action).value_or(std::vector<Consequence>())) {
        // An expected value may lie a rounding error from the person's own.
        if (std::abs(consequence.value - after[consequence.node]) >
            1e-9 * m_summaries[consequence.node].scale()) {
            after[consequence.node] = consequence.value;
        }
    }
    for (const NodeId node : m_model.features()) {
        const Summary& seen = m_summaries[node];
        const double slack = 1e-9 * seen.scale();
        const auto isBeyond = [&](double value) {
            return value < seen.min - slack || value > seen.max + slack;
        };
        const bool isOwn = isBeyond(forecast.person()[node]) && !m_model.isHidden(node);
        if (isOwn || (after[node] != forecast.person()[node] && isBeyond(after[node]))) {
            return warning(isOwn ? DiagnosticCode::PersonBeyondRange : DiagnosticCode::BeyondRange,
                           {m_model.name(node)},
                           {m_model.format(node, (isOwn ? forecast.person() : after)[node], 4),
                            m_model.format(node, seen.min, 4), m_model.format(node, seen.max, 4)});
        }
    }
    const Intervention intervention(m_model, action);
    for (const NodeId node : m_model.order()) {
        if (!intervention.follows(node) || m_model.definition(node).computed ||
            (node != m_model.outcome() && m_model.role(node) != CausalRole::Cause)) {
            continue;
        }
        Features unseen;
        for (const double radius : patchRadii) {
            unseen = unseen.empty() ? unseenPair(node, forecast.person(), after, radius) : unseen;
        }
        unseen = unseen.empty() ? unseenLevels(node, forecast.person(), after) : unseen;
        Diagnostic combination = warning(DiagnosticCode::UnseenCombination);
        for (const NodeId parent : unseen) {
            combination.where.push_back(
                {m_model.name(parent),
                 hasLevels(m_model.kind(parent)) ? Comparison::Kind::Is : Comparison::Kind::Near,
                 m_model.format(parent, after[parent], 3)});
        }
        if (!unseen.empty()) {
            return combination;
        }
    }
    return std::nullopt;
}

} // namespace icr
