#pragma once

#include "core/model/Propagation.h"
#include "core/recourse/actions/Plan.h"

namespace icr {

/// Sums up, over an action's futures, what becomes of the features that it reaches.
class ConsequenceTally {
public:
    ConsequenceTally(const Model& model, const Values& person, const Action& action);

    void add(const CounterfactualSamples& samples);
    /// Causes first.
    std::vector<Consequence> result() const;

private:
    struct Sums {
        NodeId node;
        double before;
        /// Empty for a number.
        std::vector<double> levels;
        double change = 0;
        double chanceOfChange = 0;
    };

    std::vector<Sums> m_sums;
    std::size_t m_replicates = 1;
};

} // namespace icr
