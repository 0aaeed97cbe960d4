#include "core/recourse/proof/Knapsack.h"

namespace icr {
namespace {

constexpr Move mostListedMoves = 48;
constexpr Move farthestListedMove = 512;

} // namespace

Knapsack::Knapsack(const ActionSpace& space, Term term)
    : m_space(space), m_term(std::move(term)), m_entries(space.size())
{
}

const Knapsack::Entry& Knapsack::entry(std::size_t axis, Move move)
{
    const Axis& own = m_space.axes()[axis];
    std::vector<Entry>& side = m_entries[axis][move > 0 ? 1 : 0];
    const auto length = static_cast<std::size_t>(std::abs(move));
    while (side.size() <= length) {
        const Move next = static_cast<Move>(side.size()) * (move > 0 ? 1 : -1);
        side.push_back({own.cost(next), m_term(own.node(), own.value(next))});
    }
    return side[length];
}

bool Knapsack::add(std::size_t axis, MoveRange range)
{
    if (range.low == range.high || std::max(-range.low, range.high) > farthestListedMove ||
        range.high - range.low > mostListedMoves) {
        return false;
    }
    const Entry start = entry(axis, range.nearest());
    Item item;
    for (Move move = range.low; move <= range.high; ++move) {
        const Entry& own = entry(axis, move);
        const double gain = move == range.nearest() ? 0 : own.term.high - start.term.low;
        if (!std::isfinite(gain)) {
            return false;
        }
        if (gain > 0) {
            item.gain = std::max(item.gain, gain);
            item.rate = std::max(item.rate, own.cost > start.cost ? gain / (own.cost - start.cost)
                                                                  : Domain::unbounded);
        }
    }
    m_work += static_cast<std::size_t>(4 + (range.high - range.low) / 2);
    if (item.gain > 0) {
        m_items.push_back(item);
    }
    return true;
}

double Knapsack::mostGain(double spare)
{
    std::ranges::sort(m_items, std::greater(), &Item::rate);
    double sum = 0;
    for (const auto [rate, gain] : m_items) {
        if (gain / rate > spare) {
            sum += rate * spare;
            break;
        }
        sum += gain;
        spare -= gain / rate;
    }
    return sum * (1 + 1e-12);
}

} // namespace icr
