#pragma once

#include "core/fit/Matrix.h"

#include <vector>

namespace icr {

/// A variable with levels whose score has a hidden term. For a row with the ordinary scores o,
/// score m becomes
///
///     scale * o[m] + offset[m] + loading[m] * (term - relief * proxy)
///
/// where the term is normal, and the proxy is what the parents tell about it.
struct HiddenLogitProblem {
    /// Whether the scores are the log-odds of each level or a higher one, with one offset and
    /// loading for all. Otherwise they are logarithms of chances.
    bool cumulative = true;
    /// The ordinary equation's, with a row for each person and a column for each level.
    Matrix chances;
    std::vector<double> loadings;
    /// For each row.
    std::vector<double> means;
    std::vector<double> deviations;
    std::vector<double> proxies;
};

struct HiddenLogits {
    double scale = 1;
    double relief = 1;
    std::vector<double> offsets;
};

/// Brings the chances, with the term integrated out, as near to the ordinary ones as they can be
/// (in Kullback-Leibler divergence). Both equations then fit the table equally well.
HiddenLogits fitHiddenLogits(const HiddenLogitProblem& problem);

} // namespace icr
