#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace icr {

/// About as much as a twentieth of a second.
inline constexpr std::size_t defaultProofWork = 5'000'000;

/// What is known about cheaper actions on the grid of steps.
struct Proof {
    enum class Kind : std::uint8_t {
        /// Nothing is: the confidence was sampled, or no proof was asked for.
        None,
        /// The proof ended early.
        Bounded,
        /// None reaches the target. For a target that is out of reach, no action at all does.
        Complete,
    };

    Kind kind = Kind::None;
    /// No action that reaches the target costs less. Infinite if none does.
    double lowerBound = 0;
    /// Whether it ended because its work ran out, so that more could get further.
    bool outOfWork = false;
};

/// As in a CSV file.
constexpr std::string_view nameOf(Proof::Kind kind)
{
    return kind == Proof::Kind::Complete ? "proven" : "open";
}

} // namespace icr
