#pragma once

#include "app/flags/SharedFlags.h"
#include "core/io/reports/StudyReport.h"

namespace icr::cli {

/// Each overrides the protocol's own setting.
struct StudyArguments {
    /// The quick protocol, not the published one.
    bool quick = false;
    std::vector<Method> methods;
    std::vector<double> targets;
    std::optional<std::size_t> runs;
    std::optional<std::size_t> individuals;
    std::optional<std::size_t> refits;
    std::optional<std::size_t> rounds;
    /// Whose figures to show beside ours.
    std::optional<Publication> published;
    /// For the audit.
    std::optional<std::string> group;
    std::optional<std::size_t> bins;

    bool operator==(const StudyArguments&) const = default;
};

/// Declares them all, methods and targets included.
void addStudy(const Flags& flags, StudyArguments& study);

StudySettings settingsOf(const StudyArguments& study);

/// Opens each project and applies the flags to it. `study` stands for the five study models.
Result<std::vector<Project>> setUpProjects(const std::vector<std::string>& namesOrPaths,
                                           const CommonArguments& common,
                                           const SearchArguments& search);

/// The name of the variable that --group means, in the first project that has it.
Result<std::string> findGroup(const std::vector<Project>& projects, std::string_view name);

} // namespace icr::cli
