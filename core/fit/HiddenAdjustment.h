#pragma once

#include "core/base/Result.h"
#include "core/data/Table.h"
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

    /// What a parent's effect is required to be, and rows on which to see whether it is.
    struct Direction {
        std::string parent;
        /// 1 if it must rise, and -1 if it must fall.
        double sign = 1;
        double mean = 0;
        /// A column for each parent and hidden cause. In each run of so many rows, only the parent
        /// changes, and rises.
        std::vector<Column> probes;
        std::size_t run = 0;
    };
    std::vector<Direction> directions;

    /// It takes an equation with its one noise term. Where the hidden causes would turn a required
    /// direction round, they explain only so much of the parent's effect that it ends flat.
    Expression appliedTo(const Expression& fitted) const;
    /// The same for the text of a definition.
    [[nodiscard]] Result<std::string> appliedToText(std::string_view ordinary) const;
};

/// The standard deviation of added noise, without any factor. 1 if the law depends on a parent.
double noiseDeviation(std::string_view equation);

} // namespace icr
