#pragma once

#include "core/recourse/BranchAndBound.h"
#include "core/recourse/ConfidenceBound.h"
#include "core/recourse/SampledBound.h"

namespace icr {

/// Looks at all actions at once: with a proof while confidence is exact, and otherwise through the
/// same boxes on the fixed draws. The archive must hold the method's confidence under the forecast,
/// and both must outlive it.
class GlobalStep {
public:
    GlobalStep(Archive& archive, const Forecast& forecast, Method method,
               std::vector<Clash> clashes, std::stop_token stop);

    struct Findings {
        /// It applies to a plan whose confidence is exact.
        Proof proof;
        /// The least cost that reaches the target, if only on the draws. None if boxes were left.
        std::optional<double> leastCost;
        /// Whether the archive also holds every action that ties with the best.
        bool settlesTies = false;
    };

    /// What it finds goes into the archive.
    Findings finish(double target, std::size_t mostWork);

private:
    Archive& m_archive;
    const Forecast& m_forecast;
    Method m_method;
    std::vector<Clash> m_clashes;
    std::stop_token m_stop;
    std::optional<ConfidenceBound> m_exact;
    std::optional<SampledBound> m_sampled;
};

} // namespace icr
