#pragma once

#include "app/flags/ClassifierFlags.h"
#include "app/flags/Flags.h"
#include "core/base/Parallel.h"
#include "core/learn/ClassifierSettings.h"
#include "core/recourse/Method.h"

#include <filesystem>

namespace icr::cli {

/// Flags that every command takes.
struct CommonArguments {
    std::optional<std::uint64_t> seed;
    Threads threads = Threads::All;
    /// Empty for standard output.
    std::string output;
    /// Whether an open question gets its proposed answer.
    bool assume = false;
    /// Whether the output may replace a project that holds pinned plans or a study.
    bool replace = false;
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
    bool unprovenSteps = false;
    std::optional<std::size_t> maxChanges;
    std::vector<std::string> locked;
    ClassifierArguments classifier;

    bool operator==(const SearchArguments&) const = default;
};

/// Refuses an output file that cannot be written, before there is work to lose. It may be empty.
Result<void> checkDestination(const std::string& path);

/// Refuses to replace a project's pinned plans or study, unless that was asked for.
Result<void> checkNothingIsLost(const std::filesystem::path& path, const CommonArguments& common);

void addSeedAndThreads(const Flags& flags, CommonArguments& common);
/// With the output file.
void addCommon(const Flags& flags, CommonArguments& common);
void addProject(const Flags& flags, std::string& project);
void addMethods(const Flags& flags, std::vector<Method>& methods, const std::string& help);
void addTargets(const Flags& flags, std::vector<double>& targets, const std::string& help);

void addSearch(const Flags& flags, SearchArguments& search);

} // namespace icr::cli
