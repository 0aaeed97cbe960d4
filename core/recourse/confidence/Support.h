#pragma once

#include "core/base/Diagnostic.h"
#include "core/data/Summary.h"
#include "core/recourse/confidence/Peers.h"

#include <deque>
#include <mutex>
#include <unordered_set>

namespace icr {

/// Tells whether an action takes a person where the data has no one, so that the fitted equations
/// are guessing. Its tables are made on first use. Threads may share one.
class Support {
public:
    /// With each variable's value for each person.
    Support(Model model, PerNode<Summary> summaries, const PerNode<std::vector<double>>& columns);

    /// If a value that the action sets or leads to is outside the range of the data, or if an
    /// equation on the way to the outcome is then read at a combination of its parents that nobody
    /// has. Whoever starts there is not held to it.
    std::optional<Diagnostic> departure(const Values& before, const Action& action,
                                        const Values& after) const;
    /// The same, or else that the person is outside the range already.
    std::optional<Diagnostic> extrapolation(const Values& before, const Action& action,
                                            const Values& after) const;

    const Peers& peers() const { return m_peers; }

private:
    using Cell = std::uint16_t;

    /// A variable's values in cells of one width.
    struct Grid {
        double start = 0;
        double width = 1;
        std::size_t size = 0;
        /// For each person. A gap, or a value outside the grid, has the number `size`.
        std::vector<Cell> cells;

        Cell cellOf(double value) const;
    };

    /// The pairs of cells of two parents that nobody is near, row after row.
    struct Patches {
        std::once_flag made;
        std::vector<bool> empty;
    };

    /// What is known about the parents of one variable.
    struct Family {
        std::once_flag made;
        std::deque<Patches> pairs;
        bool isPlainSum = false;
        std::vector<NodeId> withLevels;
        /// Of those levels together. Empty if too many people are alone with theirs.
        std::unordered_set<std::uint64_t> combinations;
    };

    Family& familyOf(NodeId node) const;
    std::vector<bool> emptyPatches(NodeId first, NodeId second, bool isPlainSum) const;
    std::optional<Diagnostic> beyondRange(const Values& before, const Action& action,
                                          const Values& after) const;
    /// Two parents whose values are common but never meet, or else all parents with levels.
    std::vector<NodeId> unseenParents(NodeId node, const Values& before, const Values& after) const;
    Diagnostic rangeWarning(DiagnosticCode code, NodeId node, double value) const;

    Model m_model;
    PerNode<Summary> m_summaries;
    Peers m_peers;
    PerNode<Grid> m_grids;
    mutable std::deque<Family> m_families;
};

} // namespace icr
