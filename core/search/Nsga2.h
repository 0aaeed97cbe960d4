#pragma once

#include "core/base/Random.h"
#include "core/search/Problem.h"
#include "core/search/SearchOptions.h"

#include <array>
#include <functional>
#include <stop_token>

namespace icr {

/// Scores a batch: the genomes lie one after another, and each gets one entry of `objectives`.
using BatchEvaluator =
    std::function<void(std::span<const double> genomes, std::span<Objectives> objectives)>;

/// A parent or a child, as selection judged it.
struct Contender {
    Objectives objectives;
    /// From 0 for the non-dominated front.
    std::size_t rank = 0;
    bool isChild = false;
    bool survives = false;
};

/// How one child came about.
struct Mating {
    std::array<Genome, 2> parents;
    Genome crossed;
    Genome mutated;
    /// The places of both parents and of the child among the contenders.
    std::array<std::size_t, 3> places{};
};

/// The population after one generation's selection. The first population is number 0.
struct Generation {
    std::size_t number = 0;
    /// Starts with the non-dominated front.
    std::span<const Objectives> population;
    std::size_t frontSize = 0;
    /// Of the front, against a reference point just beyond the first population's worst.
    double hypervolume = 0;
    std::span<const Contender> contenders;
    /// One in which both crossover and mutation did something, if there was one. Null at the start.
    const Mating* mating = nullptr;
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
