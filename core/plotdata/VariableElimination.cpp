#include "core/plotdata/VariableElimination.h"

#include "core/model/ModelState.h"

#include <ranges>
#include <set>

namespace icr {
namespace {

constexpr double mostEntries = 20'000;
constexpr std::size_t mostEliminated = 100;

double entriesOf(const auto& nodes, const PerNode<std::size_t>& levels)
{
    double entries = 1;
    for (const NodeId node : nodes) {
        entries *= static_cast<double>(levels[node]);
    }
    return entries;
}

} // namespace

std::optional<VariableElimination> VariableElimination::of(const Model& model)
{
    VariableElimination result;
    for (const NodeId node : model.graph().nodes()) {
        result.m_levels.append(model.levels(node).size());
        result.m_tables.append({{node}});
        std::ranges::copy(model.graph().parents(node),
                          std::back_inserter(result.m_tables[node].nodes));
    }
    if (model.size() > mostEliminated || std::ranges::count(result.m_levels, 0U) > 0 ||
        !result.findOrder()) {
        return std::nullopt;
    }
    ModelState state(model);
    for (const NodeId node : model.graph().nodes()) {
        Factor& table = result.m_tables[node];
        table.values.resize(static_cast<std::size_t>(entriesOf(table.nodes, result.m_levels)));
        for (std::size_t entry = 0; entry < table.values.size(); ++entry) {
            for (std::size_t rest = entry; const NodeId own : table.nodes) {
                state.set(own, Lanes::of(static_cast<double>(rest % result.m_levels[own])));
                rest /= result.m_levels[own];
            }
            const auto parameters = state.parameters(node);
            if (!parameters) {
                return std::nullopt;
            }
            table.values[entry] =
                std::exp(model.mechanism(node).logLikelihood(*parameters, state.lanes()[node][0]));
        }
    }
    return result;
}

// Each time the variable whose elimination makes the smallest table.
bool VariableElimination::findOrder()
{
    std::map<NodeId, std::set<NodeId>> neighbours;
    const auto join = [&](const auto& nodes) {
        for (const NodeId node : nodes) {
            neighbours[node].insert(nodes.begin(), nodes.end());
        }
    };
    for (const Factor& table : m_tables) {
        join(table.nodes);
    }
    while (!neighbours.empty()) {
        const auto sizeOf = [&](const auto& entry) { return entriesOf(entry.second, m_levels); };
        const auto next = *std::ranges::min_element(neighbours, {}, sizeOf);
        if (sizeOf(next) > mostEntries) {
            return false;
        }
        join(next.second);
        m_order.push_back(next.first);
        neighbours.erase(next.first);
        for (auto& [node, others] : neighbours) {
            others.erase(next.first);
        }
    }
    return true;
}

VariableElimination::Factor VariableElimination::sumOut(std::span<const Factor> factors,
                                                        std::optional<NodeId> node) const
{
    Factor result;
    for (const Factor& factor : factors) {
        std::ranges::copy_if(factor.nodes, std::back_inserter(result.nodes), [&](NodeId own) {
            return own != node && std::ranges::count(result.nodes, own) == 0;
        });
    }
    result.values.resize(static_cast<std::size_t>(entriesOf(result.nodes, m_levels)));
    PerNode<std::size_t> levels(m_levels.size());
    for (double& sum : result.values) {
        for (std::size_t level = 0; level < (node ? m_levels[*node] : 1); ++level) {
            if (node) {
                levels[*node] = level;
            }
            double product = 1;
            for (const Factor& factor : factors) {
                std::size_t entry = 0;
                for (const auto own : factor.nodes | std::views::reverse) {
                    entry = entry * m_levels[own] + levels[own];
                }
                product *= factor.values[entry];
            }
            sum += product;
        }
        for (auto own = result.nodes.begin();
             own != result.nodes.end() && ++levels[*own] == m_levels[*own]; ++own) {
            levels[*own] = 0;
        }
    }
    return result;
}

std::vector<double> VariableElimination::joint(NodeId node, std::span<const Finding> findings) const
{
    std::vector<Factor> factors;
    std::vector<NodeId> open{node};
    NodeSet taken(m_levels.size(), false);
    for (const Finding& finding : findings) {
        Factor& certain = factors.emplace_back(
            Factor{{finding.node}, std::vector<double>(m_levels[finding.node])});
        certain.values[static_cast<std::size_t>(finding.value)] = 1;
        taken[finding.node] = finding.kind == Finding::Kind::Set;
        open.push_back(finding.node);
    }
    // What is no ancestor of these sums to 1.
    for (std::size_t at = 0; at < open.size(); ++at) {
        if (const NodeId own = open[at]; !taken[own]) {
            taken[own] = true;
            factors.push_back(m_tables[own]);
            open.insert(open.end(), m_tables[own].nodes.begin(), m_tables[own].nodes.end());
        }
    }
    for (const NodeId next : m_order) {
        if (next != node && taken[next]) {
            const auto bucket = std::ranges::partition(factors, [&](const Factor& factor) {
                return std::ranges::count(factor.nodes, next) == 0;
            });
            Factor summed = sumOut({bucket.begin(), bucket.end()}, next);
            factors.erase(bucket.begin(), bucket.end());
            factors.push_back(std::move(summed));
        }
    }
    return sumOut(factors, std::nullopt).values;
}

} // namespace icr
