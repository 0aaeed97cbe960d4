#pragma once

#include "app/flags/AdviceFlags.h"
#include "app/flags/SharedFlags.h"
#include "core/io/reports/StudyReport.h"

namespace icr::cli {

/// Each overrides the protocol's own setting.
struct StudyArguments {
    /// The quick protocol, not the published one.
    bool quick = false;
    std::optional<std::size_t> runs;
    std::optional<std::size_t> individuals;
    std::optional<std::size_t> refits;
    std::optional<std::size_t> rounds;
    /// Whose figures to show beside ours.
    std::optional<Publication> published;
    /// For the audit.
    std::optional<std::string> group;
    std::optional<std::size_t> bins;
    /// A file, and the name of the method that it comes from.
    std::string actions;
    std::string name;
};

void addStudy(const Flags& flags, StudyArguments& study);

/// The projects are set up. Their budget or cut of the risk is the study's, so they must agree on
/// it.
Result<StudySettings> settingsOf(const StudyArguments& study, const AdviceArguments& advice,
                                 const std::vector<Project>& projects);

/// Opens each project and applies the flags to it. `study` stands for the five study models.
Result<std::vector<Project>> setUpProjects(const std::vector<std::string>& namesOrPaths,
                                           const CommonArguments& common,
                                           const AdviceArguments& advice);

/// The name of the variable that --group means, in the first project that has it.
Result<std::string> findGroup(const std::vector<Project>& projects, std::string_view name);

} // namespace icr::cli
