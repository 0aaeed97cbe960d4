#pragma once

#include "core/project/fitting/FitControl.h"
#include "core/recourse/Recourse.h"
#include "core/search/SearchSettings.h"

namespace icr {

inline constexpr std::size_t mostSweepSeeds = 100;
inline constexpr std::size_t mostSweepValues = 20;

/// The cheapest plan that the default search and the proof know, to hold a run against.
struct BestCost {
    double cost = 0;
    bool isProven = false;
    /// What the request's aim comes to.
    double target = 0;

    /// As a share of the best cost.
    double excessOf(double other) const { return other / cost - 1; }
};

/// Fails if no plan is needed, or none reaches the goal.
[[nodiscard]] Result<BestCost> bestCostOf(const Context& context, const Values& person,
                                          RecourseOptions options,
                                          const std::stop_token& stop = {});

struct SweepRequest {
    /// One of `sweptSettings`.
    const SearchSetting* setting = nullptr;
    std::vector<double> values;
    std::size_t seeds = 5;
};

struct SweepRun {
    double value = 0;
    /// From 1.
    std::size_t seed = 0;
    std::size_t generations = 0;
    std::size_t evaluations = 0;
    /// Of the last front, as `frontHypervolume` has it.
    double hypervolume = 0;
    /// Of the cheapest plan that reaches the target, if one was found.
    std::optional<double> cost;
};

struct SearchSweep {
    SweepRequest request;
    BestCost best;
    /// By value, and then by seed.
    std::vector<SweepRun> runs;
};

/// Those that NSGA-II itself reads.
std::vector<const SearchSetting*> sweptSettings();

/// Numbers with commas or spaces between them, within the setting's range.
[[nodiscard]] Result<std::vector<double>> parseSweepValues(std::string_view text,
                                                           const SearchSetting& setting);

/// Runs NSGA-II alone, without the local search and the proof, for each value and seed. The other
/// settings are those of the options. A seed changes only the search, and not the person's problem.
[[nodiscard]] Result<SearchSweep> sweepSearch(const Context& context, const Values& person,
                                              const RecourseOptions& options,
                                              const SweepRequest& request,
                                              const FitControl& control = {});

} // namespace icr
