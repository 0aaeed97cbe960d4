#pragma once

#include "core/data/Table.h"

#include <cstdint>

namespace icr {

/// What the user requires of a cause's effect: that a number, or the chance of a higher level,
/// never falls or never rises as the cause goes up.
enum class Trend : std::uint8_t { Free, Rises, Falls };

constexpr bool canHaveTrend(ValueKind cause, ValueKind effect)
{
    return cause != ValueKind::Unordered && effect != ValueKind::Unordered;
}

} // namespace icr
