#pragma once

#include "core/learn/Basis.h"

namespace icr {

/// An additive score in the equation language.
struct ScoreText {
    /// Not yet rounded.
    double intercept = 0;
    /// Each term with its sign, as in " + 2*x - 0.5*z". Every predictor is named.
    std::string terms;
    double tolerance = 0;

    /// With a leading intercept, unless that rounds to 0.
    std::string whole() const;
};

/// Writes the score with as few digits as keep each term within the tolerance for typical rows.
/// Takes one coefficient for each column of the basis.
ScoreText spellScore(const Basis& basis, std::span<const double> coefficients, double tolerance);

} // namespace icr
