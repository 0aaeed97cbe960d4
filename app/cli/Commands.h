#pragma once

#include "core/base/Parallel.h"
#include "core/project/Scenario.h"

namespace icr::cli {

/// Flags that every command takes.
struct CommonArguments {
    std::optional<std::uint64_t> seed;
    Threads threads = Threads::All;
    /// Empty for standard output.
    std::string output;
};

/// Each overrides the project's own setting.
struct SearchArguments {
    std::optional<std::string> preset;
    std::optional<std::size_t> population;
    std::optional<std::size_t> generations;
    std::optional<double> crossover;
    std::optional<double> mutation;
    std::optional<std::size_t> patience;
    bool noLocalSearch = false;
    std::optional<std::size_t> maxChanges;
    std::vector<std::string> locked;
    std::optional<ClassifierKind> classifier;
    std::optional<std::size_t> trees;
    std::optional<std::size_t> depth;
    std::optional<double> threshold;
};

struct SampleArguments {
    std::string project;
    std::optional<std::size_t> rows;
};

struct FitArguments {
    std::string data;
    std::string graph;
    std::string outcome;
    std::string favourable;
    std::vector<std::string> locked;
    std::vector<std::string> onlyUp;
    std::vector<std::string> onlyDown;
};

/// For `recourse` and `whatif`.
struct PlanArguments {
    std::string project;
    std::string people;
    std::optional<std::size_t> limit;
    std::vector<std::string> methods;
    std::vector<double> targets;
    bool bound = false;
    bool front = false;
    /// NAME=VALUE.
    std::vector<std::string> settings;
    SearchArguments search;
};

// Each returns its output, and writes progress and warnings to standard error.
Result<std::string> listProjects();
Result<std::string> samplePeople(const SampleArguments& arguments, const CommonArguments& common);
Result<std::string> fitTable(const FitArguments& arguments, const CommonArguments& common);
Result<std::string> recommend(const PlanArguments& arguments, const CommonArguments& common);
Result<std::string> tryAction(const PlanArguments& arguments, const CommonArguments& common);

} // namespace icr::cli
