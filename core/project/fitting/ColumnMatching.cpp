#include "core/project/fitting/ColumnMatching.h"

#include "core/base/Text.h"

namespace icr {
namespace {

/// So that "hours-per-week", "hours.per.week" and "(HoursPerWeek)" are alike.
std::string lettersOf(std::string_view name)
{
    std::string key = foldName(name);
    std::erase_if(key, [](char c) { return isAscii(c) && !isAsciiLetter(c) && !isDigit(c); });
    return key;
}

std::optional<std::string> likelyName(std::string_view name, const std::vector<std::string>& names)
{
    const std::string key = lettersOf(name);
    if (const auto same = std::ranges::find(names, key, lettersOf);
        !key.empty() && same != names.end()) {
        return *same;
    }
    if (auto close = closestName(name, names)) {
        return close;
    }
    const auto shortened = std::ranges::find_if(names, [&](const std::string& other) {
        const std::string letters = lettersOf(other);
        return std::min(letters.size(), key.size()) >= 3 &&
               (letters.starts_with(key) || key.starts_with(letters));
    });
    return shortened == names.end() ? std::nullopt : std::optional(*shortened);
}

} // namespace

Result<NodeId> nodeCalled(const Diagram& diagram, std::string_view name)
{
    if (const auto exact = diagram.find(name)) {
        return *exact;
    }
    for (std::size_t at = 0; at < diagram.nodes().size(); ++at) {
        if (foldName(diagram.name(nodeAt(at))) == foldName(name)) {
            return nodeAt(at);
        }
    }
    return fail("the graph has no node {}", quote(name));
}

Result<std::size_t> columnCalled(const TextTable& table, std::string_view name)
{
    if (const auto column = table.findColumn(name)) {
        return *column;
    }
    const auto likely = likelyName(name, table.names());
    return fail("the table has no column {}; {}", quote(name),
                likely ? fmt::format("did you mean {}?", quote(*likely))
                       : "it has " + quoteList(table.names()));
}

Result<PerNode<NodeMatch>> matchNodes(const TextTable& table, const Diagram& diagram,
                                      std::span<const NodeColumn> given)
{
    PerNode<NodeMatch> matches;
    for (const DiagramNode& node : diagram.nodes()) {
        matches.append({table.findColumn(node.name)});
    }
    for (const NodeColumn& pair : given) {
        const auto node = nodeCalled(diagram, pair.node);
        ICR_TRY(node);
        matches[*node].column.reset();
        if (!pair.column.empty()) {
            const auto column = columnCalled(table, pair.column);
            ICR_TRY(column);
            matches[*node].column = *column;
        }
    }
    std::map<std::size_t, NodeId> owners;
    std::vector<std::string> free = table.names();
    for (std::size_t at = 0; at < matches.size(); ++at) {
        if (const auto column = matches[nodeAt(at)].column) {
            if (const auto [owner, fresh] = owners.emplace(*column, nodeAt(at)); !fresh) {
                return fail("the nodes {} and {} both stand for the column {}",
                            quote(diagram.name(owner->second)), quote(diagram.name(nodeAt(at))),
                            quote(table.names()[*column]));
            }
            std::erase(free, table.names()[*column]);
        }
    }
    for (std::size_t at = 0; at < matches.size(); ++at) {
        if (matches[nodeAt(at)].column || diagram.nodes()[at].latent) {
            continue;
        }
        if (const auto likely = likelyName(diagram.name(nodeAt(at)), free)) {
            matches[nodeAt(at)].likely = table.findColumn(*likely);
            std::erase(free, *likely);
        }
    }
    return matches;
}

} // namespace icr
