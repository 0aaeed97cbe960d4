#pragma once

#include "core/recourse/actions/Method.h"

#include <optional>
#include <vector>

namespace icr {

inline constexpr std::size_t maxStudyRuns = 1000;
inline constexpr std::size_t maxStudyIndividuals = 100'000;
inline constexpr std::size_t maxStudyRefits = 100;
inline constexpr std::size_t maxStudyRounds = 50;
inline constexpr std::size_t defaultAuditBins = 4;
inline constexpr std::size_t maxAuditBins = 12;
/// Recommendations in one study. Each takes about 130 bytes.
inline constexpr std::size_t maxStudyRecords = 5'000'000;

/// The target at which the claims are judged.
inline constexpr double claimTarget = 0.9;

/// One method at one target: a row of the results.
struct Arm {
    Method method = Method::IcrIndividual;
    /// None for CE, which aims at the classifier's threshold, for a given method, and in a study
    /// with an aim.
    std::optional<double> target;

    static Arm of(Method method, double target);

    bool operator==(const Arm&) const = default;
};

/// The defaults are the published protocol. Classifier, search and seed are each project's own.
struct StudySettings {
    std::vector<Method> methods{allMethods.begin(), allMethods.end()};
    std::vector<double> targets{0.75, 0.85, 0.9, 0.95};
    /// Rejected people in each run, and new applicants in each round of retraining.
    std::size_t individuals = 200;
    std::size_t runs = 10;
    std::size_t refits = 5;
    /// How often the classifier is retrained on those who acted.
    std::size_t rounds = 0;
    /// Takes the place of the targets. A project's own target or aim has no part in a study.
    std::optional<Aim> aim;

    /// Of the given method, if the study has taken one in.
    std::string givenName;

    std::string nameOf(Method method) const
    {
        return method == Method::Given ? givenName : std::string(icr::nameOf(method));
    }
    Arm armOf(Method method, double target) const
    {
        return aim ? Arm{method} : Arm::of(method, target);
    }

    bool operator==(const StudySettings&) const = default;
};

[[nodiscard]] Result<void> validate(const StudySettings& settings, std::size_t projectCount);

/// With methods and targets in rising order, and each of them once. With an aim there is one
/// target.
StudySettings normalized(StudySettings settings);

/// By method, then by target.
std::vector<Arm> armsOf(const StudySettings& settings);

/// The target nearest to the claims'. Retraining and the overviews use it.
double mainTarget(const StudySettings& settings);

} // namespace icr
