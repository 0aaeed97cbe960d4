#pragma once

#include "core/base/Random.h"
#include "core/search/Problem.h"

namespace icr {

/// Real genes are uniform. Of the others, a few leave their rest.
void randomize(std::span<double> genome, std::span<const Gene> genes, Random& random);

/// Each gene takes part with probability one half: by simulated binary crossover, or by a swap
/// where a value in between means nothing.
void crossOver(std::span<double> a, std::span<double> b, std::span<const Gene> genes,
               Random& random);

/// Each gene mutates with the given probability: polynomially if it is real, and otherwise by a
/// step in proportion to its spread, or back to rest.
void mutate(std::span<double> genome, std::span<const Gene> genes, double probability,
            Random& random);

/// Puts genes to rest at random until at most that many are away from it.
void limitActive(std::span<double> genome, std::span<const Gene> genes, std::size_t mostActive,
                 Random& random);

} // namespace icr
