#pragma once

#include "core/learn/ScoreFitter.h"

namespace icr {

struct SearchedScore {
    Score score;
    /// Products that the data do not rule out: those that came nearest to entering, and other
    /// shapes of those that did.
    std::vector<Product> runnersUp;
};

/// Adds interactions and steps one at a time, for as long as one gains more than its price, and
/// drops those that later ones make needless. An additive truth keeps its additive score.
SearchedScore addProducts(const ScoreFitter& fitter, Score score);

} // namespace icr
