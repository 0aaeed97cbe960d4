#include "core/project/editing/NetworkProject.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/expression/Equation.h"
#include "core/project/editing/DiagramProject.h"

#include <fmt/ranges.h>
#include <numeric>

namespace icr {

namespace {

/// For each level of a variable, the share of it that each of its node's states has.
using LevelStates = std::vector<std::vector<double>>;

/// From people that the network simulates.
std::vector<double> sharesOfStates(const Diagram& network, const CausalGraph& graph, NodeId node)
{
    std::vector<double> shares(network.tables()[node].states.size(), 1e-9);
    const std::vector<NodeId> order = graph.topologicalOrder();
    Random random(Seed{0});
    PerNode<std::size_t> states(graph.size());
    for (int person = 0; person < 20'000; ++person) {
        for (const NodeId own : order) {
            const NodeTable& table = network.tables()[own];
            std::size_t row = 0;
            for (const NodeId parent : table.parents) {
                row = row * network.tables()[parent].states.size() + states[parent];
            }
            const double* chances = &table.chances[row * table.states.size()];
            states[own] = 0;
            for (double left = random.uniform();
                 states[own] + 1 < table.states.size() && (left -= chances[states[own]]) > 0;) {
                ++states[own];
            }
        }
        ++shares[states[node]];
    }
    return shares;
}

class TablePrinter {
public:
    TablePrinter(const Diagram& network, const PerNode<LevelStates>& levels)
        : m_network(network), m_levels(levels)
    {
    }

    std::string equationOf(NodeId node) const
    {
        const NodeTable& table = m_network.tables()[node];
        std::vector<std::string> parts;
        for (const std::vector<double>& states : m_levels[node]) {
            std::vector<double> chances(table.chances.size() / states.size());
            for (std::size_t at = 0; at < table.chances.size(); ++at) {
                chances[at / states.size()] +=
                    states[at % states.size()] > 0 ? table.chances[at] : 0;
            }
            parts.push_back(lookUp(table.parents, chances));
        }
        return parts.size() == 2 ? fmt::format("bernoulli({})", parts[1])
                                 : fmt::format("categorical({})", fmt::join(parts, ", "));
    }

private:
    /// The chances go by the parents' states, the first slowest.
    std::string lookUp(std::span<const NodeId> parents, std::span<const double> chances) const
    {
        if (parents.empty()) {
            return formatNumber(std::min(chances.front(), 1.0), 9);
        }
        std::vector<std::string> parts;
        for (const std::vector<double>& shares : m_levels[parents.front()]) {
            std::vector<double> own(chances.size() / shares.size());
            for (std::size_t at = 0; at < chances.size(); ++at) {
                own[at % own.size()] += shares[at / own.size()] * chances[at];
            }
            parts.push_back(lookUp(parents.subspan(1), own));
        }
        return fmt::format("pick({}, {})", quoteName(m_network.name(parents.front())),
                           fmt::join(parts, ", "));
    }

    const Diagram& m_network;
    const PerNode<LevelStates>& m_levels;
};

/// A level for each state. Of two, yes is 1.
LevelStates levelsOfStates(const std::vector<std::string>& states)
{
    LevelStates levels(states.size(), std::vector<double>(states.size()));
    for (std::size_t at = 0; at < states.size(); ++at) {
        levels[at][at] = 1;
    }
    if (states.size() == 2 && truthOf(states[0]) == true) {
        std::ranges::reverse(levels);
    }
    return levels;
}

LevelStates levelsOfOutcome(const std::vector<bool>& favourable, const std::vector<double>& shares)
{
    LevelStates levels(2, std::vector<double>(shares.size()));
    for (std::size_t at = 0; at < shares.size(); ++at) {
        levels[favourable[at] ? 1 : 0][at] = shares[at];
    }
    for (std::vector<double>& own : levels) {
        std::ranges::for_each(own, [total = std::accumulate(own.begin(), own.end(), 0.0)](
                                       double& share) { share /= total; });
    }
    return levels;
}

} // namespace

Result<std::vector<bool>> favourableStates(const Diagram& network, NodeId outcome,
                                           std::string_view favourable)
{
    const std::vector<std::string>& states = network.tables()[outcome].states;
    std::vector<bool> chosen(states.size());
    const bool isOne = std::ranges::count(states, foldName(favourable), foldName) > 0;
    const std::string list = isOne ? std::string(favourable) : replaceAll(favourable, " or ", "\n");
    for (const std::string_view name : split(list, '\n')) {
        const auto state = std::ranges::find(states, foldName(name), foldName);
        if (state == states.end()) {
            return fail("{} has no state {}; it has {}", quote(network.name(outcome)), quote(name),
                        quoteList(states));
        }
        chosen[static_cast<std::size_t>(state - states.begin())] = true;
    }
    if (std::ranges::count(chosen, false) == 0) {
        return fail("every state of {} is favourable, so there is nothing to improve",
                    quote(network.name(outcome)));
    }
    return chosen;
}

Result<Project> projectFromNetwork(const Diagram& network, NodeId outcome,
                                   std::string_view favourable)
{
    const auto graph = toCausalGraph(network);
    ICR_TRY(graph);
    const auto chosen = favourableStates(network, outcome, favourable);
    ICR_TRY(chosen);
    PerNode<LevelStates> levels;
    for (const NodeId node : graph->nodes()) {
        const std::vector<std::string>& states = network.tables()[node].states;
        if (states.size() < 2 || states.size() > maxLevels) {
            return fail("{} has {} states, and a variable needs from 2 to {}",
                        quote(network.name(node)), states.size(), maxLevels);
        }
        levels.append(levelsOfStates(states));
    }
    const bool pooled = chosen->size() > 2 && !graph->children(outcome).empty();
    levels[outcome] = levelsOfOutcome(*chosen, pooled ? sharesOfStates(network, *graph, outcome)
                                                      : std::vector<double>(chosen->size(), 1));

    Project project{
        .notice = "The probabilities are those of a Bayesian network, whose arrows are taken to be "
                  "causal. Its tables settle the subpopulation results. The individualized results "
                  "also rest on an assumed noise, which no table can confirm.",
        .outcome = network.name(outcome)};
    if (pooled) {
        project.notice +=
            " The outcome's states are pooled into two, so the tables of its effects are averages.";
    }
    project.classifier.threshold.reset();
    const std::vector<std::optional<Point>> positions = canvasPositions(network);
    for (const NodeId node : graph->nodes()) {
        const NodeTable& table = network.tables()[node];
        VariableDefinition definition{network.name(node),
                                      TablePrinter(network, levels).equationOf(node), false};
        for (const std::vector<double>& shares : levels[node]) {
            std::string& name = definition.levels.emplace_back();
            for (std::size_t at = 0; at < shares.size(); ++at) {
                name += shares[at] > 0 ? (name.empty() ? "" : " or ") + table.states[at] : "";
            }
        }
        project.variables.push_back({.id = static_cast<VariableId>(indexOf(node) + 1),
                                     .definition = std::move(definition),
                                     .label = table.label == network.name(node) ? "" : table.label,
                                     .position = positions[indexOf(node)]});
    }
    ICR_TRY(buildModel(project));
    return project;
}

} // namespace icr
