#pragma once

#include "core/fit/LinearPredictor.h"

namespace icr {

/// How unsure a score is for a person, as a short sum of squares in its parents, given the
/// covariance of its coefficients. It is exact for the lines, but for weak correlations between
/// their slopes. All else, and a line with a required direction, adds its mean over the rows.
Expression varianceOfScore(const PredictorFitter& fitter, const LinearPredictor& score,
                           const Matrix& covariance);

} // namespace icr
