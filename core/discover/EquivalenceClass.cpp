#include "core/discover/EquivalenceClass.h"

#include <utility>

namespace icr {

namespace {

struct PartlyDirected {
    std::vector<ColumnSet> neighbours;
    std::vector<ColumnSet> compelled;

    bool isOpen(std::size_t a, std::size_t b) const
    {
        return neighbours[a][b] && !compelled[a][b] && !compelled[b][a];
    }

    /// Meek's four rules (1995): the other direction would close a cycle or make a new collider.
    bool forces(std::size_t cause, std::size_t effect) const
    {
        const auto apartFrom = [&](std::size_t column) {
            return (~neighbours[column]).reset(column);
        };
        if ((compelled[cause] & apartFrom(effect)).any()) {
            return true;
        }
        for (std::size_t middle = 0; middle < neighbours.size(); ++middle) {
            if (!compelled[effect][middle] || !neighbours[cause][middle]) {
                continue;
            }
            if (compelled[middle][cause]) {
                return true;
            }
            for (std::size_t other = 0; other < neighbours.size(); ++other) {
                const bool collides =
                    compelled[effect][other] && isOpen(cause, middle) && apartFrom(middle)[other];
                const bool leads = compelled[middle][other] && apartFrom(effect)[other];
                if (isOpen(cause, other) && (collides || leads)) {
                    return true;
                }
            }
        }
        return false;
    }
};

} // namespace

std::vector<ColumnSet> compelledParents(const std::vector<ColumnSet>& parents,
                                        const ArrowLimits& limits)
{
    const std::size_t size = parents.size();
    PartlyDirected graph{parents, std::vector<ColumnSet>(size)};
    const auto forEachArrow = [&](const auto& visit) {
        for (std::size_t effect = 0; effect < size; ++effect) {
            for (std::size_t cause = 0; cause < size; ++cause) {
                if (parents[effect][cause]) {
                    visit(cause, effect);
                }
            }
        }
    };
    forEachArrow(
        [&](std::size_t cause, std::size_t effect) { graph.neighbours[cause].set(effect); });
    forEachArrow([&](std::size_t cause, std::size_t effect) {
        const bool collides = (parents[effect] & ~graph.neighbours[cause]).reset(cause).any();
        graph.compelled[effect][cause] = collides || !limits.allows(effect, cause);
    });
    for (bool changed = true; std::exchange(changed, false);) {
        forEachArrow([&](std::size_t cause, std::size_t effect) {
            if (graph.isOpen(cause, effect) && graph.forces(cause, effect)) {
                graph.compelled[effect].set(cause);
                changed = true;
            }
        });
    }
    return graph.compelled;
}

} // namespace icr
