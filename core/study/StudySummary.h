#pragma once

#include "core/study/StudyResults.h"

namespace icr {

/// A figure over the runs that have it.
struct Spread {
    double mean = 0;
    /// The sample's standard deviation. None for a single run.
    std::optional<double> deviation;
};

/// None for no values.
std::optional<Spread> spreadOf(std::vector<double> values);

/// The figures of a row of results. All but the first are over the people who acted.
enum class Measure : std::uint8_t {
    /// The share of the rejected who got a non-empty action.
    Recommended,
    Improved,
    Accepted,
    AcceptedIndividualized,
    AcceptedRefit,
    Cost,
    /// What the method constrains, on average.
    Confidence,
    /// γ^ind, on average: what Improved should come to.
    ExpectedImprovement,
};

inline constexpr std::array allMeasures{
    Measure::Recommended,   Measure::Improved, Measure::Accepted,   Measure::AcceptedIndividualized,
    Measure::AcceptedRefit, Measure::Cost,     Measure::Confidence, Measure::ExpectedImprovement};

/// As in the columns of the results.
std::string_view nameOf(Measure measure);

/// What one person adds to the measure, if anything.
std::optional<double> measureOf(const Advice& advice, Measure measure);

struct ArmSummary {
    Arm arm;
    /// Those that have people.
    std::size_t runs = 0;
    std::array<std::optional<Spread>, allMeasures.size()> figures;

    std::optional<Spread>& operator[](Measure measure)
    {
        return figures[static_cast<std::size_t>(measure)];
    }
    const std::optional<Spread>& operator[](Measure measure) const
    {
        return figures[static_cast<std::size_t>(measure)];
    }
};

/// Null if the arm is not among them.
const ArmSummary* findArm(const std::vector<ArmSummary>& summaries, const Arm& arm);

/// What the people of one arm acted on, over all runs.
struct ActedOn {
    std::size_t actors = 0;
    /// How many of them changed each variable.
    PerNode<std::size_t> changed;
    std::size_t causesOnly = 0;
    std::size_t nonCausesOnly = 0;

    std::size_t both() const { return actors - causesOnly - nonCausesOnly; }
};

/// Of the new applicants who acted in one round.
struct RoundSummary {
    std::optional<Spread> accepted;
    std::optional<Spread> improved;
};

struct ProjectSummary {
    /// One for each arm of the study.
    std::vector<ArmSummary> arms;
    std::vector<ActedOn> actedOn;
    /// For each method, its rounds from 0. Empty without retraining.
    std::vector<std::vector<RoundSummary>> retraining;
    /// The mean over the runs.
    double threshold = 0.5;
    /// In all runs together.
    std::size_t people = 0;
};

/// One for each project.
std::vector<ProjectSummary> summarize(const StudyResults& results);

} // namespace icr
