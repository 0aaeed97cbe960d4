#pragma once

namespace icr {

/// How a fitted variable may depend on its numeric parents. Its kind settles the rest: additive
/// noise, logistic, ordered logit or multinomial.
enum class MechanismChoice {
    /// With whatever the data clearly ask for: curves, interactions, a log scale, a changing spread
    /// or a probability table.
    Automatic,
    Linear,
    /// A penalised spline of each.
    Smooth,
};

} // namespace icr
