#include "core/recourse/confidence/Peers.h"

#include "core/data/Table.h"

#include <algorithm>

namespace icr {
namespace {

constexpr std::size_t mostComparedPeople = 4000;
/// Of fewer, a twentieth is too few to tell where the usual range ends.
constexpr std::size_t fewestPeers = 100;

} // namespace

Peers::Peers(Model model, const PerNode<std::vector<double>>& columns)
    : m_model(std::move(model)), m_columns(m_model.size())
{
    for (const NodeId node : m_model.graph().nodes()) {
        const std::vector<double>& all = columns[node];
        const std::size_t count = std::min(all.size(), mostComparedPeople);
        for (std::size_t at = 0; at < count; ++at) {
            m_columns[node].push_back(all[at * all.size() / count]);
        }
    }
}

std::optional<Peers::UsualRange> Peers::usualRange(NodeId node, NodeId trait,
                                                   const Values& person) const
{
    struct Other {
        double value = 0;
        double distance = 0;
    };
    const bool hasOrder = m_model.kind(trait) != ValueKind::Unordered;
    std::vector<Other> others;
    others.reserve(m_columns[node].size());
    for (std::size_t row = 0; row < m_columns[node].size(); ++row) {
        const double value = m_columns[node][row];
        if (const double distance = std::abs(m_columns[trait][row] - person[trait]);
            !isGap(value) && !isGap(distance)) {
            others.push_back({value, hasOrder ? distance : std::min(distance, 1.0)});
        }
    }
    if (others.size() < fewestPeers) {
        return std::nullopt;
    }
    const auto atRank = [&](std::size_t rank, double Other::*order) {
        std::ranges::nth_element(others, others.begin() + static_cast<std::ptrdiff_t>(rank), {},
                                 order);
        return others[rank].*order;
    };
    const double reach = atRank(std::max(fewestPeers, others.size() / 10) - 1, &Other::distance);
    std::erase_if(others, [reach](const Other& own) { return own.distance > reach; });
    const std::size_t tail = others.size() / 20;
    return UsualRange{atRank(tail, &Other::value), atRank(others.size() - 1 - tail, &Other::value)};
}

} // namespace icr
