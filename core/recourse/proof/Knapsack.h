#pragma once

#include "core/recourse/proof/BoxBound.h"
#include <functional>

namespace icr {

/// Bounds a sum of one-variable terms over the actions that a budget buys. Ranges alone would let
/// every variable take the whole budget at once. The space must outlive it.
///
/// It is Dantzig's (1957) bound for the fractional knapsack: each variable offers its largest gain
/// at its best rate, and the best rates are bought first.
class Knapsack {
public:
    /// The term of an axis's variable at a value, up to a constant, and with its rounding.
    using Term = std::function<ValueRange(NodeId node, double value)>;

    Knapsack(const ActionSpace& space, Term term);

    void clear() { m_items.clear(); }
    /// Returns whether it takes the axis, which must not be too wide to list.
    bool add(std::size_t axis, MoveRange range);
    /// The most that this much cost adds to the sum, from the nearest move of each axis.
    double mostGain(double spare);

    std::size_t work() const { return m_work; }

private:
    struct Item {
        /// The best gain for each unit of cost, and the best gain at any cost.
        double rate = 0;
        double gain = 0;
    };

    struct Entry {
        double cost = 0;
        ValueRange term;
    };

    const Entry& entry(std::size_t axis, Move move);

    const ActionSpace& m_space;
    Term m_term;
    /// For each axis, its moves down and up from 0, as far as they were asked for.
    std::vector<std::array<std::vector<Entry>, 2>> m_entries;
    std::vector<Item> m_items;
    std::size_t m_work = 0;
};

} // namespace icr
