#pragma once

#include "core/recourse/proof/BranchAndBound.h"

namespace icr {

/// Looks at all actions at once: with a proof while confidence is exact, and otherwise through the
/// same boxes on the fixed draws. It does nothing for a person with unknown variables,
/// since a bound knows one value of each variable. The archive must outlive it.
class GlobalStep {
public:
    GlobalStep(Archive& archive, std::stop_token stop);

    struct Findings {
        /// It applies to a plan whose confidence is exact.
        Proof proof;
        /// The least cost that reaches the target, if only on the draws. None if boxes were left.
        std::optional<double> leastCost;
        /// Whether the archive also holds every action that ties with the best.
        bool settlesTies = false;
    };

    /// What it finds goes into the archive.
    Findings finish(double target, std::size_t mostWork, double mostCost = Domain::unbounded);

private:
    template <class Bound>
    void makeBounds(BoxBounds& bounds) const;

    Archive& m_archive;
    std::stop_token m_stop;
    BoxBounds m_exact;
    BoxBounds m_sampled;
};

} // namespace icr
