#pragma once

#include "core/fit/LinearPredictor.h"

namespace icr {

struct SearchedPredictor {
    LinearPredictor score;
    /// Products that the data do not rule out: those that came nearest to entering, and other
    /// shapes of those that did.
    std::vector<InteractionTerm> runnersUp;
};

/// Adds interactions and steps one at a time, for as long as one gains more than its price, and
/// drops those that later ones make needless. An additive truth keeps its additive score.
///
/// It is forward selection with backward deletion, as in MARS (Friedman, 1991).
SearchedPredictor addInteractions(const PredictorFitter& fitter, LinearPredictor score);

} // namespace icr
