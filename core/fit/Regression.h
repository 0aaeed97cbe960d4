#pragma once

#include <span>
#include <vector>

namespace icr {

/// Predictors, one column each, all of the same length as the response.
using Design = std::vector<std::vector<double>>;

struct LinearScore {
    double intercept = 0;
    std::vector<double> slopes;
};

/// Adds strength / 2 times the sum of squared slopes to the loss. The intercept is free.
struct Ridge {
    enum class Units { Original, StandardDeviations };

    double strength = 0;
    /// What the slopes are measured per.
    Units units = Units::StandardDeviations;
};

/// Multinomial logistic regression on the codes 0 to levelCount - 1. Returns the log-odds of each
/// level from 1 on against level 0, so two levels give plain logistic regression.
std::vector<LinearScore> fitLogits(const Design& design, std::span<const double> codes,
                                   std::size_t levelCount, Ridge ridge,
                                   std::span<const double> weights = {});

} // namespace icr
