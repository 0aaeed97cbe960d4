#include "core/io/graphs/NetworkBuilder.h"

#include "core/base/Text.h"

#include <numeric>

namespace icr {

bool normaliseChances(std::span<double> chances)
{
    const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
    // This is loose enough for thirds written as 0.33.
    if (!(std::abs(sum - 1) <= 0.02) || std::ranges::min(chances) < 0) {
        return false;
    }
    std::ranges::for_each(chances, [&](double& chance) { chance /= sum; });
    return true;
}

Result<void> NetworkBuilder::addNode(std::string_view name, std::vector<std::string> states,
                                     std::string label, std::optional<Point> position)
{
    if (m_diagram.find(trim(name))) {
        return fail("two nodes are called {}", quote(name));
    }
    if (states.empty()) {
        return fail("{} has no states", quote(name));
    }
    return m_diagram.addNode(name).map([&](NodeId node) {
        m_tables.append({std::move(label), std::move(states)});
        if (position) {
            m_diagram.setPosition(node, *position);
        }
    });
}

Result<NodeId> NetworkBuilder::declared(std::string_view name) const
{
    const std::optional<NodeId> node = m_diagram.find(trim(name));
    return node ? Result<NodeId>(*node) : fail("there is no node {}", quote(name));
}

Result<NodeTable*> NetworkBuilder::startTable(std::string_view name,
                                              std::span<const std::string> parents)
{
    const auto node = declared(name);
    ICR_TRY(node);
    if (!m_started.insert(*node).second) {
        return fail("{} has two tables", quote(name));
    }
    NodeTable& table = m_tables[*node];
    for (const std::string& own : parents) {
        const auto parent = declared(own);
        ICR_TRY(parent);
        if (std::ranges::count(table.parents, *parent) > 0) {
            return fail("{} is a parent of {} twice", quote(own), quote(name));
        }
        ICR_TRY(m_diagram.addEdge({*parent, *node}));
        table.parents.push_back(*parent);
        if (rowCount(table) > mostTableEntries / table.states.size()) {
            return fail("the table of {} has more than {} entries", quote(name), mostTableEntries);
        }
    }
    return &table;
}

std::size_t NetworkBuilder::rowCount(const NodeTable& table) const
{
    return std::accumulate(
        table.parents.begin(), table.parents.end(), std::size_t{1},
        [&](std::size_t count, NodeId parent) { return count * states(parent).size(); });
}

Result<ParsedGraph> NetworkBuilder::finish() &&
{
    for (std::size_t at = 0; at < m_tables.size(); ++at) {
        NodeTable& table = m_tables[nodeAt(at)];
        const std::string name = quote(m_diagram.name(nodeAt(at)));
        const std::size_t width = table.states.size();
        if (table.chances.size() != width * rowCount(table)) {
            return fail("the table of {} needs {} probabilities, but has {}", name,
                        width * rowCount(table), table.chances.size());
        }
        for (std::size_t row = 0; row < rowCount(table); ++row) {
            if (!normaliseChances(std::span(table.chances).subspan(row * width, width))) {
                return fail("row {} of the table of {} is missing, or is not probabilities that "
                            "add up to 1",
                            row + 1, name);
            }
        }
    }
    m_diagram.setTables(std::move(m_tables));
    return ParsedGraph{std::move(m_diagram)};
}

} // namespace icr
