#pragma once

#include "core/data/Weighting.h"

namespace icr {

/// What the rows of one fit are worth. By default each is one independent person.
struct CaseWeights {
    /// Each multiplies its row's log-likelihood. Empty if all are 1.
    std::span<const double> weights;
    /// The ends of runs of rows that are independent of each other. Empty if the likelihood itself
    /// tells how sure a fit is.
    std::span<const std::size_t> groupEnds;
    /// What the weights were divided by, since the rows of a cluster are alike.
    double designEffect = 1;
    /// A person with gaps has so many rows, each filled in another way and with its share of their
    /// weight.
    std::size_t copies = 1;
    /// The first row of each such person. Empty with one copy.
    std::span<const std::size_t> filledRows;

    double operator[](std::size_t row) const { return weightIn(weights, row); }
    /// How many independent people so many rows are worth.
    double people(std::size_t rows) const { return totalWeight(weights, rows); }
};

} // namespace icr
