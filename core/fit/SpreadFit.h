#pragma once

#include "core/fit/LinearPredictor.h"

#include <optional>

namespace icr {

/// The logarithm of the residuals' spread as a score of the parents, but for a constant. None
/// unless some parent clearly and noticeably changes it. A parent with a trend is left out: for
/// someone with a large residual, its effect through the spread could break the trend.
std::optional<LinearPredictor> findSpread(std::span<const Regressor> parents,
                                          std::span<const double> residuals,
                                          const CaseWeights& cases, const std::stop_token& stop);

/// The same in a given form.
LinearPredictor fitSpread(const PredictorForm& form, std::span<const Regressor> parents,
                          std::span<const double> residuals, const CaseWeights& cases,
                          const std::stop_token& stop);

/// Of each row. Their geometric mean is about 1.
std::vector<double> spreadsOf(const LinearPredictor& spread);

} // namespace icr
