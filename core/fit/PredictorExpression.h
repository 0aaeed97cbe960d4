#pragma once

#include "core/fit/Basis.h"

namespace icr {

/// A linear predictor with as few digits as keep each term within the tolerance for typical rows.
/// It names every parent, and takes one coefficient for each column of the basis. If there is
/// somewhere to put the intercept, that is left out, and not yet rounded.
Expression predictorExpression(const Basis& basis, std::span<const double> coefficients,
                               double tolerance, double* intercept = nullptr);

} // namespace icr
