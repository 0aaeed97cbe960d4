#pragma once

#include "core/advice/Safeguards.h"
#include "core/study/StudyResults.h"

namespace icr {

/// The random streams of a run, numbered apart from those of its scenario.
enum class StudyStream : std::uint64_t { Runs = 100, Choice, Noise, Applicants, Retraining };

inline Seed derive(Seed parent, StudyStream stream)
{
    return derive(parent, static_cast<std::uint64_t>(stream));
}

/// The first run has the project's own seed. The others are short enough to type.
Seed seedOfRun(Seed projectSeed, std::size_t run);

/// At most so many of the rejected people of the held-out half, at random. Each stands for equally
/// many, so a row that weighs more is taken more often.
std::vector<Person> chooseRejected(const Scenario& scenario, std::size_t most, Seed projectSeed);

struct Treatment {
    Participant participant;
    /// The first thing that went wrong for this person.
    std::optional<Error> fault;
};

/// One run of the protocol, ready for its searches. Threads may share one.
class Cohort {
public:
    /// The project has the run's seed. Fails if it is cancelled.
    [[nodiscard]] static Result<Cohort> gather(Project project, const StudySettings& settings,
                                               const std::stop_token& stop);

    const Project& project() const { return m_project; }
    const Scenario& scenario() const { return m_scenario; }
    /// Drawn from the rejected people of the held-out half, by row.
    const std::vector<Person>& people() const { return m_people; }

    /// One search for each method, and each recommendation carried out. The searches see neither
    /// the person's noise nor their outcome. Meaningless after a stop request.
    Treatment treat(const Person& person, const std::stop_token& stop) const;

    /// One recommendation for each target, or a single one from CE.
    [[nodiscard]] Result<std::vector<Recommendation>> recommend(const Values& person, Method method,
                                                                std::vector<double> targets,
                                                                const std::stop_token& stop) const;

    /// With the person's true noise.
    [[nodiscard]] Result<RealisedOutcome> carryOut(const Person& person, Method method,
                                                   const Action& action) const;

private:
    Cohort(Project project, StudySettings settings, Scenario scenario);

    Project m_project;
    StudySettings m_settings;
    Scenario m_scenario;
    std::vector<std::shared_ptr<const Classifier>> m_refits;
    Safeguards m_safeguards;
    std::vector<Person> m_people;
};

} // namespace icr
