#pragma once

#include "core/model/Model.h"

namespace icr {

/// What is not known about one person, whose gaps are NaN.
struct Unknowns {
    Unknowns(const Model& model, const Values& person);

    /// The hidden variables, and then the gaps that the outcome or a known feature follows from.
    std::vector<NodeId> nodes;
    /// The other gaps, and those of variables that do not apply. They take part in no forecast.
    NodeSet idle;
};

/// With the code of each variable that does not apply in place of its gap.
Values withCodes(const Model& model, Values person);

/// Values that a person's unknown variables may have.
struct Completion {
    /// In the order of `Unknowns::nodes`.
    std::vector<double> values;
    double weight = 0;
    /// The chance of the favourable outcome, given these values and the features that are seen.
    double favourable = 0;
};

/// A few that stand for all, given the person's features apart from those in `unseen`, which must
/// include their own descendants. The weights add up to 1. Hidden variables alone get a quadrature.
/// With gaps, a large sample is thinned evenly along the chance of the outcome.
[[nodiscard]] Result<std::vector<Completion>>
completionsOf(const Model& model, const Values& person, const NodeSet& unseen);

} // namespace icr
