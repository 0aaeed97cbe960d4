#include "core/study/Study.h"

#include "core/study/Retraining.h"

#include <atomic>
#include <mutex>

namespace icr {
namespace {

/// Runs are prepared side by side, so that no core waits, as far as their rows fit in this many.
constexpr std::size_t rowsAtOnce = 400'000;
constexpr std::size_t runsAtOnce = 4;

struct RunId {
    std::size_t project;
    std::size_t run;
};

/// One of the people, or one of the methods, of a run in a batch.
struct Item {
    std::size_t slot;
    std::size_t number;
};

/// Trouble with single people, counted for one project.
struct Faults {
    std::size_t count = 0;
    /// By run and row, so that the example does not depend on which thread came first.
    std::pair<std::size_t, std::size_t> firstPlace;
    Error first;
};

std::string uniqueName(const Project& project, const std::vector<ProjectResults>& earlier)
{
    const std::string base = project.name.empty() ? "Untitled" : project.name;
    std::string name = base;
    for (int number = 2; std::ranges::count(earlier, name, &ProjectResults::name) > 0; ++number) {
        name = fmt::format("{} ({})", base, number);
    }
    return name;
}

class Runner {
public:
    Runner(StudyResults results, Threads threads, std::stop_token stop,
           const StudyObserver& observer)
        : m_results(std::move(results)), m_settings(m_results.settings), m_threads(threads),
          m_stop(std::move(stop)), m_observer(observer), m_faults(m_results.projects.size())
    {
    }

    Result<StudyResults> run()
    {
        for (const std::vector<RunId>& batch : batches()) {
            ICR_TRY(treat(batch));
        }
        if (m_settings.rounds > 0) {
            std::ranges::for_each(batches(), [this](const auto& batch) { retrain(batch); });
        }
        m_results.partial = m_interrupted;
        for (std::size_t project = 0; project < m_faults.size(); ++project) {
            addWarnings(m_results.projects[project], m_faults[project]);
        }
        return std::move(m_results);
    }

private:
    using Clock = std::chrono::steady_clock;
    using Cohorts = std::vector<Result<Cohort>>;

    std::vector<std::vector<RunId>> batches() const
    {
        std::vector<std::vector<RunId>> result(1);
        const std::size_t most = std::max(runsAtOnce, m_results.projects.size());
        std::size_t held = 0;
        for (std::size_t run = 0; run < m_settings.runs; ++run) {
            for (std::size_t at = 0; at < m_results.projects.size(); ++at) {
                const Project& project = m_results.projects[at].project;
                const std::size_t rows = project.table ? project.table->rowCount() : project.rows;
                if (result.back().size() == most || (held > 0 && held + rows > rowsAtOnce)) {
                    result.emplace_back();
                    held = 0;
                }
                result.back().push_back({at, run});
                held += rows;
            }
        }
        return result;
    }

    bool stopped()
    {
        if (m_stop.stop_requested()) {
            m_interrupted = true;
        }
        return m_interrupted;
    }

    /// Starts the items in their order, so that runs fill up one after another.
    void inParallel(std::size_t count, const std::function<void(std::size_t)>& work)
    {
        std::atomic<std::size_t> next = 0;
        forEachInParallel(count, m_threads, [&](std::size_t) {
            if (!stopped()) {
                work(next++);
            }
        });
    }

    Cohorts gather(const std::vector<RunId>& batch, const StudySettings& settings)
    {
        Cohorts cohorts(batch.size(), failAsCancelled());
        inParallel(batch.size(), [&](std::size_t slot) {
            const auto [project, run] = batch[slot];
            cohorts[slot] =
                Cohort::gather(projectOfRun(m_results.projects[project], run), settings, m_stop);
        });
        return cohorts;
    }

    RunResults& resultsOf(RunId id) { return m_results.projects[id.project].runs[id.run]; }

    Result<void> treat(const std::vector<RunId>& batch)
    {
        const Cohorts cohorts = gather(batch, m_settings);
        std::vector<Item> items;
        for (std::size_t slot = 0; slot < batch.size() && !stopped(); ++slot) {
            const Result<Cohort>& cohort = cohorts[slot];
            if (!cohort && batch[slot].run == 0) {
                return failAt(m_results.projects[batch[slot].project].name, cohort.error());
            }
            const std::size_t count = cohort ? cohort->people().size() : 0;
            m_results.progress.total -= m_settings.individuals - count;
            if (!cohort) {
                warnOfSkipped("run", batch[slot], cohort.error());
                continue;
            }
            resultsOf(batch[slot]).threshold = cohort->scenario().context.threshold;
            for (std::size_t number = 0; number < count; ++number) {
                items.push_back({slot, number});
            }
        }
        inParallel(items.size(), [&](std::size_t item) {
            const Cohort& cohort = *cohorts[items[item].slot];
            Treatment treatment = cohort.treat(cohort.people()[items[item].number], m_stop);
            if (!stopped()) {
                record(batch[items[item].slot], std::move(treatment));
            }
        });
        return {};
    }

    void record(RunId id, Treatment treatment)
    {
        const std::size_t row = treatment.participant.person.row;
        const std::scoped_lock lock(m_mutex);
        if (treatment.fault) {
            Faults& faults = m_faults[id.project];
            if (faults.count++ == 0 || std::pair(id.run, row) < faults.firstPlace) {
                faults.firstPlace = {id.run, row};
                faults.first = *treatment.fault;
            }
        }
        auto& participants = resultsOf(id).participants;
        const auto place = std::ranges::upper_bound(
            participants, std::pair(row, treatment.participant.person.copy), {},
            [](const auto& other) { return std::pair(other->person.row, other->person.copy); });
        participants.insert(place,
                            std::make_shared<const Participant>(std::move(treatment.participant)));
        advance();
    }

    void retrain(const std::vector<RunId>& batch)
    {
        StudySettings withoutRefits = m_settings;
        withoutRefits.refits = 0;
        const Cohorts cohorts = gather(batch, withoutRefits);
        std::vector<Result<Retraining>> games(batch.size(), failAsCancelled());
        inParallel(batch.size(), [&](std::size_t slot) {
            games[slot] = cohorts[slot].and_then([&](const Cohort& cohort) {
                return !isTrained(cohort.project().classifier.kind)
                           ? failAsCancelled()
                           : Retraining::recruit(cohort, m_settings, m_stop);
            });
        });
        for (std::size_t slot = 0; slot < batch.size() && !stopped(); ++slot) {
            Result<Retraining>& game = games[slot];
            m_results.progress.total -= (m_settings.rounds + 1) * m_settings.individuals -
                                        (game ? game->applicantCount() : 0);
            const auto rounds = game.and_then([this](Retraining& own) { return play(own); });
            if (rounds) {
                resultsOf(batch[slot]).retraining = *rounds;
            } else if (!stopped() && rounds.error().kind != ErrorKind::Cancelled) {
                warnOfSkipped("retraining in run", batch[slot], rounds.error());
            }
        }
    }

    Result<std::vector<std::vector<RoundResult>>> play(Retraining& game)
    {
        inParallel(game.applicantCount(), [&](std::size_t applicant) {
            game.advise(applicant, m_stop);
            const std::scoped_lock lock(m_mutex);
            advance();
        });
        std::vector<Result<std::vector<RoundResult>>> played(m_settings.methods.size(),
                                                             failAsCancelled());
        inParallel(played.size(),
                   [&](std::size_t method) { played[method] = game.play(method, m_stop); });
        std::vector<std::vector<RoundResult>> result;
        for (const auto& rounds : played) {
            ICR_TRY(rounds);
            result.push_back(*rounds);
        }
        return result;
    }

    /// The mutex is held.
    void advance()
    {
        ++m_results.progress.done;
        if (m_observer.onProgress) {
            m_observer.onProgress(m_results.progress);
        }
        if (m_observer.onResults && Clock::now() - m_lastShown >= m_observer.interval) {
            m_observer.onResults(m_results);
            m_lastShown = Clock::now();
        }
    }

    void warnOfSkipped(std::string_view what, RunId id, const Error& error)
    {
        m_results.warnings.push_back(fmt::format("{}: {} {} is left out: {}",
                                                 m_results.projects[id.project].name, what,
                                                 id.run + 1, error.message));
    }

    void addWarnings(const ProjectResults& project, const Faults& faults)
    {
        const auto [fewest, most] = std::ranges::minmax(
            project.runs, {}, [](const RunResults& run) { return run.participants.size(); });
        if (!m_interrupted && fewest.participants.size() < m_settings.individuals) {
            m_results.warnings.push_back(
                most.participants.empty()
                    ? project.name + ": the classifier rejects nobody, so there is nobody to advise"
                    : fmt::format("{}: a run has as few as {} rejected people, not {}",
                                  project.name, fewest.participants.size(),
                                  m_settings.individuals));
        }
        if (const ClassifierSettings& classifier = project.project.classifier;
            !isTrained(classifier.kind) && m_settings.refits + m_settings.rounds > 0) {
            m_results.warnings.push_back(fmt::format(
                "{}: the classifier ({}) cannot be trained again, so there is no retraining, and "
                "{}",
                project.name, describe(classifier),
                classifier.versions.empty() ? "there are no refits"
                                            : "its other versions take the place of refits"));
        }
        if (faults.count > 0) {
            m_results.warnings.push_back(fmt::format(
                "{}: a method could not advise {} of the people, who count as having no action; "
                "the first is row {} of run {}: {}",
                project.name, faults.count, faults.firstPlace.second + 1,
                faults.firstPlace.first + 1, faults.first.message));
        }
    }

    StudyResults m_results;
    StudySettings m_settings;
    Threads m_threads;
    std::stop_token m_stop;
    const StudyObserver& m_observer;
    std::vector<Faults> m_faults;
    std::atomic<bool> m_interrupted = false;
    std::mutex m_mutex;
    Clock::time_point m_lastShown = Clock::now();
};

} // namespace

Result<StudyResults> runStudy(const std::vector<Project>& projects, const StudySettings& settings,
                              Threads threads, const std::stop_token& stop,
                              const StudyObserver& observer)
{
    ICR_TRY(validate(settings, projects.size()));
    StudyResults results{normalized(settings)};
    results.arms = armsOf(results.settings);
    for (const Project& project : projects) {
        std::string name = uniqueName(project, results.projects);
        auto model = buildModel(project);
        if (const auto valid =
                model.and_then([&](const Model& own) { return validateSettings(project, own); });
            !valid) {
            return failAt(name, valid.error());
        }
        std::vector<RunResults> runs;
        for (std::size_t run = 0; run < settings.runs; ++run) {
            runs.push_back({seedOfRun(project.seed, run)});
        }
        const bool fitted =
            project.table || std::ranges::any_of(project.variables, &ProjectVariable::fitted);
        results.projects.push_back(
            {std::move(name), project, *std::move(model), fitted, std::move(runs)});
    }
    const std::size_t cohorts = settings.rounds > 0 ? settings.rounds + 2 : 1;
    results.progress.total = projects.size() * settings.runs * settings.individuals * cohorts;
    return Runner(std::move(results), threads, stop, observer).run();
}

Project projectOfRun(const ProjectResults& results, std::size_t run)
{
    Project project = results.project;
    project.seed = results.runs[run].seed;
    return project;
}

} // namespace icr
