#pragma once

#include "core/base/Random.h"
#include "core/search/Problem.h"
#include "core/search/SearchOptions.h"

#include <functional>
#include <stop_token>

namespace icr {

/// Scores a batch: the genomes lie one after another, and each gets one entry of `objectives`.
using BatchEvaluator =
    std::function<void(std::span<const double> genomes, std::span<Objectives> objectives)>;

/// The population after one generation's selection. The first population is number 0.
struct Generation {
    std::size_t number = 0;
    /// Starts with the non-dominated front.
    std::span<const Objectives> population;
    std::size_t frontSize = 0;
    /// Of the front, against a reference point just beyond the first population's worst.
    double hypervolume = 0;
};

struct Solution {
    Genome genome;
    Objectives objectives;
};

struct SearchSummary {
    /// By rising first objective.
    std::vector<Solution> front;
    Seed seed{};
    std::size_t generations = 0;
    std::size_t evaluations = 0;
    StopReason stopReason = StopReason::Generations;
};

/// NSGA-II (Deb, Pratap, Agarwal and Meyarivan, 2002) on two objectives, for valid options.
/// The callbacks run on the calling thread.
SearchSummary runNsga2(const Problem& problem, const BatchEvaluator& evaluate,
                       const SearchOptions& options, Seed seed, const std::stop_token& stop = {},
                       const std::function<void(const Generation&)>& onGeneration = {});

} // namespace icr
