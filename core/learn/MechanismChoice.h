#pragma once

namespace icr {

/// How a fitted variable may depend on its numeric parents. Its kind settles the rest: additive
/// noise, logistic, ordered logit or multinomial.
enum class MechanismChoice {
    /// Whichever of the others predicts held-out rows better.
    Automatic,
    Linear,
    /// A penalised spline of each.
    Smooth,
};

} // namespace icr
