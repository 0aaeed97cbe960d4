#include "app/flags/StudyRun.h"

#include "app/flags/Console.h"
#include "core/io/reports/StudyPublished.h"
#include "core/study/Study.h"

#include "core/base/Paths.h"
#include "core/io/reports/StudyActions.h"
#include <atomic>
#include <csignal>
#include <thread>

namespace icr::cli {
namespace {

std::atomic<bool> interrupted = false;

/// Once the partial results are written, so that a script does not take them for a success.
void endAsInterrupted()
{
    std::fflush(nullptr);
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
}

/// While it lives, the first Ctrl+C is a stop request. A second one ends the program as usual.
class Interruption {
public:
    Interruption()
    {
        interrupted = false;
        m_previous = std::signal(SIGINT, [](int) {
            interrupted = true;
            std::signal(SIGINT, SIG_DFL);
        });
        if (m_previous == SIG_IGN) {
            std::signal(SIGINT, SIG_IGN);
        }
        // A signal handler may not request a stop itself.
        m_watcher = std::jthread([this](const std::stop_token& done) {
            while (!done.stop_requested() && !interrupted) {
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
            }
            m_source.request_stop();
        });
    }
    ~Interruption() { std::signal(SIGINT, m_previous); }

    std::stop_token token() const { return m_source.get_token(); }

private:
    void (*m_previous)(int) = nullptr;
    std::stop_source m_source;
    std::jthread m_watcher;
};

} // namespace

Result<StudyReport> runOnConsole(const std::vector<Project>& projects,
                                 const StudySettings& settings, Threads threads,
                                 std::optional<Publication> source)
{
    auto results = [&] {
        const Interruption interruption;
        ProgressLine line(settings.rounds > 0 ? "people and retraining applicants" : "people", 0);
        const auto show = [&](StudyProgress progress) {
            line.setTotal(progress.total);
            line.advance();
        };
        return runStudy(projects, settings, threads, interruption.token(), {show});
    }();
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
        std::atexit(endAsInterrupted);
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
    const std::filesystem::path path = pathOfText(study.actions);
    const auto warned = std::ssize(report.results.warnings);
    auto results =
        withActionsFile(std::move(report.results), path,
                        study.name.empty() ? textOfPath(path.stem()) : study.name, {threads});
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
