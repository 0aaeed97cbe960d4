#pragma once

#include <cstddef>

namespace icr {

/// The standard deviation of the normal prior of a slope, in log-odds.
inline constexpr double slopePrior = 2.5;

/// A fit takes time with the cube of its coefficients. One with more than these gets no curves,
/// interactions or changing spread that the user has not asked for.
inline constexpr std::size_t mostFlexibleCoefficients = 400;

/// Fewer say nothing about the shape of a distribution.
inline constexpr std::size_t fewestRowsForShape = 50;

/// So many rows tell a column's quantiles closely enough to place knots, and to describe its noise.
inline constexpr std::size_t mostRowsForQuantiles = 5000;

/// The most causes that act together: in a product, and in a tree of the challenger.
inline constexpr std::size_t mostFactors = 3;

/// Fewer rows do not tell what is special about them: in a product, a boosted leaf or a gap.
inline constexpr std::size_t fewestRowsApart = 20;

/// A mean over a variable's noise is taken at so many quantiles.
inline constexpr std::size_t noiseSlices = 32;

/// Of a standardised response. With less noise it is all but a formula, and what is left is its
/// rounding.
inline constexpr double leastVariance = 1e-3;

/// A form is chosen on at most so many rows. More would only add terms that change no advice.
inline constexpr std::size_t mostRowsToChooseOn = 20'000;

} // namespace icr
