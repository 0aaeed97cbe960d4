#pragma once

#include "core/base/Result.h"

#include <string>
#include <vector>

namespace icr {

/// Turns an equation that was fitted without hidden causes into one with them.
struct HiddenAdjustment {
    /// The hidden causes' term, less what the parents only seemed to do because they tell about
    /// them.
    std::string shift;
    /// Multiplies a number's noise, or the score of levels.
    double scale = 1;
    /// Added to each score of levels.
    std::vector<double> offsets;
    /// How often the shift enters each score.
    std::vector<double> loadings;

    /// A number's equation must have the form that a fit writes.
    [[nodiscard]] Result<std::string> appliedTo(std::string_view ordinary) const;
};

/// The standard deviation of added noise, without any factor. 1 if the law depends on a parent.
double noiseDeviation(std::string_view equation);

} // namespace icr
