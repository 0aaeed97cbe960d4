#pragma once

#include <cmath>
#include <span>
#include <vector>

namespace icr {

/// Where a column's values lie.
struct Summary {
    double mean = 0;
    double deviation = 0;
    double min = 0;
    double max = 0;
    /// Values that occur in the column.
    double firstPercentile = 0;
    double lastPercentile = 0;
    bool whole = true;

    /// The standard deviation, or 1 for a constant column.
    double scale() const { return deviation > 0 ? deviation : 1; }
};

/// Gaps are left out. The deviation is the sample's, with n - 1. A value counts as often as its
/// weight says, if there are weights.
Summary summarize(std::vector<double> values, std::span<const double> weights = {});

} // namespace icr
