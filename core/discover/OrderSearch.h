#pragma once

#include "core/base/Random.h"
#include "core/discover/FamilyScore.h"

#include <stop_token>

namespace icr {

/// What a graph must keep to. Each has an entry for every column.
struct ArrowLimits {
    /// The columns that must come before it. This is transitive, has no cycle, and includes the
    /// required parents.
    std::vector<ColumnSet> earlier;
    std::vector<ColumnSet> required;
    std::vector<ColumnSet> forbidden;

    bool allows(std::size_t cause, std::size_t effect) const
    {
        return cause != effect && !forbidden[effect][cause] && !earlier[cause][effect];
    }
};

struct OrderSearchOptions {
    /// Where to begin. With none, a random order.
    std::vector<std::size_t> start;
    /// How often the best order is shaken and improved again, unless the work runs out first.
    std::size_t restarts = 0;
    std::size_t mostWork = 0;
    Seed seed{};
};

struct OrderedGraph {
    std::vector<std::size_t> order;
    std::vector<ColumnSet> parents;
};

/// The best order score search (BOSS) of Andrews, Ramsey, Sanchez-Romero, Camchong and Kummerfeld
/// (2023): each column in turn moves to its best place in the order, and takes its parents from
/// those before it by growing and shrinking. After a stop request the result is the best until
/// then.
OrderedGraph searchOrders(FamilyScore& score, const ArrowLimits& limits,
                          const OrderSearchOptions& options, const std::stop_token& stop);

} // namespace icr
