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

/// Whom a figure is over. Among all the rejected, whoever did not act counts as doing nothing.
enum class Base : std::uint8_t { Acted, Rejected };

/// Those that can be taken over all the rejected.
inline constexpr std::array observedMeasures{Measure::Improved, Measure::Accepted,
                                             Measure::AcceptedIndividualized,
                                             Measure::AcceptedRefit, Measure::Cost};

/// As in the columns of the results.
std::string_view nameOf(Measure measure);

/// What one person adds to the measure, if anything.
std::optional<double> measureOf(const ArmResult& advice, Measure measure);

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
    /// Of all the round's rejected applicants: as they did, and had none of them acted.
    std::optional<Spread> acceptedOfAll;
    std::optional<Spread> acceptedIfIdle;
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
    /// The same arms, with the observed measures over all the rejected.
    std::vector<ArmSummary> armsOverAll;
    /// The observed measures if nobody acted. Its arm means nothing.
    ArmSummary idle;

    const std::vector<ArmSummary>& over(Base base) const
    {
        return base == Base::Acted ? arms : armsOverAll;
    }
};

/// One for each project.
std::vector<ProjectSummary> summarize(const StudyResults& results);

/// One method's cost, over its experiments: the pairs of a project and a target in which anyone
/// acted.
struct AverageCost {
    Method method{};
    std::size_t experiments = 0;
    std::optional<Spread> cost;
};

/// In the order of the arms.
std::vector<AverageCost> averageCosts(const std::vector<ProjectSummary>& summaries);

} // namespace icr
