#pragma once

#include "app/flags/StudyFlags.h"
#include "core/base/Parallel.h"
#include "core/io/reports/StudyReport.h"

namespace icr::cli {

/// Runs a study with progress and warnings on standard error. The first Ctrl+C ends it with what
/// is finished, and the program then exits as interrupted.
Result<StudyReport> runOnConsole(const std::vector<Project>& projects,
                                 const StudySettings& settings, Threads threads,
                                 std::optional<Publication> source);

/// With the method of --actions, if that is given.
Result<StudyReport> withActions(StudyReport report, const StudyArguments& study, Threads threads);

} // namespace icr::cli
