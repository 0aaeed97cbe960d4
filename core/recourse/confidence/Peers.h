#pragma once

#include "core/model/Model.h"

namespace icr {

/// What is usual among the people who resemble someone.
class Peers {
public:
    /// The 5th and the 95th percentile.
    struct UsualRange {
        double low = 0;
        double high = 0;
    };

    /// With each variable's value for each person. Of very many, evenly spaced ones are kept.
    Peers(Model model, const PerNode<std::vector<double>>& columns);

    /// Of a number, among the tenth of everyone who are nearest to the person in the trait, and all
    /// who are as near. None if the person's trait is not known, or too few others have both.
    std::optional<UsualRange> usualRange(NodeId node, NodeId trait, const Values& person) const;

private:
    Model m_model;
    PerNode<std::vector<double>> m_columns;
};

} // namespace icr
