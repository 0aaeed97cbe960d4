#pragma once

#include "app/flags/Flags.h"
#include "core/base/Parallel.h"
#include "core/classifier/ClassifierSettings.h"
#include "core/recourse/actions/Method.h"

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

/// Refuses an output file that cannot be written, before there is work to lose. It may be empty.
Result<void> checkDestination(const std::string& path);

/// Refuses to replace a project's pinned plans or study, unless that was asked for.
Result<void> checkNothingIsLost(const std::filesystem::path& path, const CommonArguments& common);

void addSeedAndThreads(const Flags& flags, CommonArguments& common);
/// With the output file.
void addCommon(const Flags& flags, CommonArguments& common);
void addProject(const Flags& flags, std::string& project);
} // namespace icr::cli
