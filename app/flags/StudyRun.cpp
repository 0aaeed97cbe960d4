#include "app/flags/StudyRun.h"

#include "app/flags/Console.h"
#include "core/io/reports/StudyPublished.h"
#include "core/study/Study.h"

#include "core/base/Paths.h"
#include "core/io/reports/StudyActions.h"

namespace icr::cli {

Result<StudyReport> runOnConsole(const std::vector<Project>& projects,
                                 const StudySettings& settings, Threads threads,
                                 std::optional<Publication> source)
{
    Result<StudyResults> results;
    host().runInterruptibly([&](const std::stop_token& stop) {
        ProgressLine line(settings.rounds > 0 ? "people and retraining applicants" : "people", 0);
        const auto show = [&](StudyProgress progress) {
            line.setTotal(progress.total);
            line.advance();
        };
        results = runStudy(projects, settings, threads, stop, {show});
    });
    ICR_TRY(results);
    std::ranges::for_each(results->warnings, warn);
    for (const ProjectResults& project : results->projects) {
        if (source && publishedResults(project.project, *source).empty()) {
            warn(fmt::format("the {} has no figures for {}", nameOf(*source), project.name));
        }
        if (project.simulated) {
            warn(fmt::format("{} has no true causal model: {}", project.name, simulatedCaveat));
        }
    }
    if (results->partial) {

        warn(fmt::format("interrupted after {} of {} people{}: {}", results->progress.done,
                         results->progress.total,
                         settings.rounds > 0 ? " and retraining applicants" : "", partialCaveat));
    }
    return StudyReport(*std::move(results));
}

Result<StudyReport> withActions(StudyReport report, const StudyArguments& study, Threads threads)
{
    if (study.actions.empty()) {
        return report;
    }
    const auto table = host().actions(study.actions, report.results);
    ICR_TRY(table);
    const auto warned = std::ssize(report.results.warnings);
    ProgressLine line("actions", 0);
    auto results = withActionsTable(
        std::move(report.results), *table, study.actions,
        study.name.empty() ? textOfPath(pathOfText(study.actions).stem()) : study.name,
        {threads, host().stop(), [&](std::size_t, std::size_t total) {
             line.setTotal(total);
             line.advance();
         }});
    ICR_TRY(results);
    std::for_each(results->warnings.begin() + warned, results->warnings.end(), warn);
    for (std::size_t project = 0; project < results->projects.size(); ++project) {
        if (const std::string words = givenMethodInWords(*results, project); !words.empty()) {
            note(fmt::format("{}: {}", results->projects[project].name, words));
        }
    }
    return StudyReport(*std::move(results));
}

} // namespace icr::cli
