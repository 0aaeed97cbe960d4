#pragma once

#include "core/base/Result.h"
#include "core/expression/Expression.h"

#include <string>
#include <vector>

namespace icr {

/// Turns an equation that was fitted without hidden causes into one with them.
struct HiddenAdjustment {
    /// The hidden causes' term, less what the parents only seemed to do because they tell about
    /// them.
    Expression shift;
    /// Multiplies a number's noise, or the score of levels.
    double scale = 1;
    /// Added to each score of levels.
    std::vector<double> offsets;
    /// How often the shift enters each score.
    std::vector<double> loadings;

    /// It takes an equation with its one noise term.
    Expression appliedTo(const Expression& ordinary) const;
    /// The same for the text of a definition.
    [[nodiscard]] Result<std::string> appliedToText(std::string_view ordinary) const;
};

/// The standard deviation of added noise, without any factor. 1 if the law depends on a parent.
double noiseDeviation(std::string_view equation);

} // namespace icr
