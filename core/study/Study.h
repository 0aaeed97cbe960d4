#pragma once

#include "core/base/Parallel.h"
#include "core/study/StudyResults.h"

#include <chrono>

namespace icr {

/// The functions are called on the study's threads, one call at a time. Either may be empty.
struct StudyObserver {
    /// After each person.
    std::function<void(StudyProgress)> onProgress;
    /// What is finished so far, at most once in each interval.
    std::function<void(const StudyResults&)> onResults;
    std::chrono::milliseconds interval{400};
};

/// The population experiment. Each project's first run comes first, then each one's second, and
/// retraining last. The results depend on the projects and settings alone. A stop request ends it
/// with the people who are finished, marked partial. An error starts with the project's name.
[[nodiscard]] Result<StudyResults> runStudy(const std::vector<Project>& projects,
                                            const StudySettings& settings,
                                            Threads threads = Threads::All,
                                            const std::stop_token& stop = {},
                                            const StudyObserver& observer = {});

/// The project whose people and classifier are those of this run, counted from 0.
Project projectOfRun(const ProjectResults& results, std::size_t run);

} // namespace icr
