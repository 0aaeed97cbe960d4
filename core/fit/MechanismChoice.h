#pragma once

#include "core/data/Table.h"
#include <cstdint>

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

/// What the user requires of a cause's effect: that a number, or the chance of a higher level,
/// never falls or never rises as the cause goes up.
enum class Trend : std::uint8_t { Free, Rises, Falls };

constexpr bool canHaveTrend(ValueKind cause, ValueKind effect)
{
    return cause != ValueKind::Unordered && effect != ValueKind::Unordered;
}

} // namespace icr
