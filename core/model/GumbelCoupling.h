#pragma once

#include <cstddef>
#include <span>

namespace icr {

/// One level out of at most maxLevels, with the weights of all of them. Their sum is free.
struct LevelAmong {
    std::span<const double> weights;
    std::size_t level = 0;
};

/// P(after.level | before.level) when both are chosen with the same Gumbel-max noise.
/// The level before must have a weight above 0.
///
/// This is the Gumbel-max causal model of Oberst and Sontag (2019), in closed form and not by
/// sampling.
double gumbelTransition(const LevelAmong& before, const LevelAmong& after);

} // namespace icr
