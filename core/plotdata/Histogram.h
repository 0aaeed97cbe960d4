#pragma once

#include "core/project/document/Scenario.h"

namespace icr {

/// Bins of equal width, the first starting at `start`.
struct Histogram {
    double start = 0;
    double width = 1;
    /// The share of the values in each bin.
    std::vector<double> shares;

    double centre(std::size_t bin) const
    {
        return start + (static_cast<double>(bin) + 0.5) * width;
    }
    double end() const { return start + static_cast<double>(shares.size()) * width; }
};

/// Empty bins that span the summary's range. Whole numbers get bins that each hold as many of them.
Histogram binsFor(const Summary& values, std::size_t mostBins);

/// Counts the values into the bins. Gaps and values outside them count toward the total only.
Histogram countInto(Histogram bins, std::span<const double> values,
                    std::span<const double> weights = {});

/// Over all of the scenario's people. Each level of a variable has a bin, whether it occurs or not.
Histogram histogramOf(const Scenario& scenario, NodeId node, std::size_t mostBins);

} // namespace icr
