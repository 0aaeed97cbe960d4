#pragma once

#include "core/base/Result.h"

#include <optional>

namespace icr {

inline constexpr std::size_t minPopulation = 4;
inline constexpr std::size_t maxPopulation = 10'000;
inline constexpr std::size_t maxGenerations = 100'000;

/// Each member is declared in `SearchSettings.cpp`.
struct SearchOptions {
    std::size_t populationSize = 48;
    std::size_t generations = 200;
    /// For each pair of parents.
    double crossoverProbability = 0.9;
    /// For each gene. None means one over the number of genes, and at most one half.
    std::optional<double> mutationProbability;
    /// Stop once this many generations in a row have not improved the front. 0 never stops early.
    std::size_t patience = 12;
    /// Whether a recourse search goes on after NSGA-II, on the step grid and then to a proof.
    bool localSearch = true;
    /// Whether a recourse search seeds the first population with actions on one variable.
    bool scouting = true;

    bool operator==(const SearchOptions&) const = default;
};

[[nodiscard]] Result<void> validate(const SearchOptions& options);

enum class StopReason { Generations, Stagnation, Cancelled };

} // namespace icr
