#pragma once

#include "core/project/document/Scenario.h"

namespace icr {

/// A feature that counts against someone in the classifier's score. It need be no cause of
/// anything.
struct RejectionReason {
    NodeId node{};
    /// How much the score would rise, on average, with the value of someone who is accepted.
    double weight = 0;
    /// Of the accepted: the median, or the commonest level.
    double typical = 0;
};

/// Compares people with those whom the classifier accepts. Threads may share one, and the scenario
/// must outlive it.
class RejectionReasons {
public:
    explicit RejectionReasons(const Scenario& scenario);

    /// At most three, the weightiest first. One that weighs under a fifth of the first is left out.
    std::vector<RejectionReason> of(const Values& person) const;

private:
    const Context& m_context;
    /// Evenly spaced among the accepted people's, rising.
    PerNode<std::vector<double>> m_values;
};

} // namespace icr
