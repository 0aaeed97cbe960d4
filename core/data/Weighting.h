#pragma once

#include "core/base/Random.h"
#include "core/data/Table.h"

#include <span>

// Arithmetic with the weights of rows. An empty list of weights gives each row the weight 1.

namespace icr {

inline double weightIn(std::span<const double> weights, std::size_t row)
{
    return weights.empty() ? 1 : weights[row];
}

double totalWeight(std::span<const double> weights, std::size_t rows);

/// That of some rows, which all have a value in the `needed` columns, with those columns' censoring
/// weights. Sampling weights are scaled to add up to Kish's effective sample size: as many equal
/// rows would give a mean as precise.
Weighting weightingOfRows(const Weighting& all, std::span<const std::size_t> rows,
                          std::span<const Column* const> needed = {});

/// Each row's count times its sampling weight.
std::vector<double> rowWeights(const Weighting& weighting);

/// For each of the rows, the number of its cluster, from 0 in the order in which they appear.
/// Without clusters, each row is one.
std::vector<std::size_t> clusterNumbers(const Weighting& weighting, std::size_t rows);

/// How many times as much the mean of the values varies as it would among independent rows.
double designEffectOfMean(std::span<const double> values, const Weighting& weighting);

/// The rows at so many evenly spaced points of the running sum of the weights, which are not empty.
std::vector<std::size_t> spacedByWeight(std::span<const double> weights, std::size_t count);

/// The values in rising order or, with weights, their evenly spaced quantiles: one for each unit of
/// weight, but not many more than there are values or than a percentile needs. There are no gaps.
std::vector<double> sortedByWeight(std::vector<double> values, std::span<const double> weights);

/// How many of so many people are picked if each is with this chance. Its time is bounded.
double pickedOf(double people, double chance, Random& random);

/// For each row, how many of its people a bootstrap sample holds. Clusters are drawn whole.
std::vector<double> bootstrapCounts(const Weighting& weighting, std::size_t rows, Random& random);

} // namespace icr
