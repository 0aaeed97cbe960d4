#pragma once

#include "core/project/document/Scenario.h"
#include "core/recourse/Recourse.h"
#include "core/study/StudySettings.h"

namespace icr {

/// What came of an action, carried out with the person's true noise.
struct RealisedOutcome {
    bool improved = false;
    /// By h.
    bool accepted = false;
    /// By the individualized post-recourse predictor. For icr-ind only.
    std::optional<bool> acceptedIndividually;
    /// The share of the refitted classifiers that accept. None without refits.
    std::optional<double> acceptedByRefits;
};

/// One person's recommendation from one arm.
struct ArmResult {
    /// None if the method could not be applied. The study's warnings say why.
    std::optional<Status> status;
    Action action;
    double cost = 0;
    /// What the method constrains. A gap for a given method.
    double confidence = 0;
    /// γ^ind.
    double improvement = 0;
    /// Set exactly if the person acted, which takes a non-empty action that reaches the target.
    std::optional<RealisedOutcome> realised;
};

/// What a given method's action is held against.
struct Yardstick {
    /// The costs of the cheapest plans that are as likely to bring improvement, and acceptance. A
    /// gap if the rules allow none.
    double forImprovement = gap;
    double forAcceptance = gap;
    /// Whether both are.
    bool isProven = false;
    bool breaksRules = false;
};

struct Participant {
    Person person;
    /// One for each arm of the study.
    std::vector<ArmResult> advice;
    /// What comes of doing nothing. None in a saved study that lacks it.
    std::optional<RealisedOutcome> idle;
    /// Only if they acted by a given method.
    std::optional<Yardstick> yardstick;
};

/// Of the new applicants who acted in one round.
struct RoundResult {
    std::size_t acted = 0;
    std::size_t accepted = 0;
    std::size_t improved = 0;
    /// All of the round's rejected applicants, whether they acted or not. 0 in a saved study that
    /// lacks them.
    std::size_t rejected = 0;
    std::size_t acceptedOfAll = 0;
    /// Had nobody of them acted.
    std::size_t acceptedIfIdle = 0;
};

struct RunResults {
    /// The project with this seed has this run's people and classifier.
    Seed seed{};
    double threshold = 0.5;
    /// By row. Fewer than were asked for if too few are rejected, or if the study is partial.
    std::vector<std::shared_ptr<const Participant>> participants;
    /// For each method, its rounds from 0. Empty until they are done.
    std::vector<std::vector<RoundResult>> retraining;
};

struct ProjectResults {
    /// The project's name, made unique within the study.
    std::string name;
    Project project;
    Model model;
    /// There is no true SCM, so outcomes were simulated under the fitted model.
    bool simulated = false;
    /// One for each run of the settings. A run that was not reached has no participants.
    std::vector<RunResults> runs;
};

/// Counted in people, each of whom is searched with every method.
struct StudyProgress {
    std::size_t done = 0;
    std::size_t total = 0;
};

/// Copies share the participants.
struct StudyResults {
    /// Normalized.
    StudySettings settings;
    std::vector<Arm> arms;
    std::vector<ProjectResults> projects;
    StudyProgress progress;
    /// Still running, or cancelled.
    bool partial = true;
    std::vector<std::string> warnings;

    /// Where the arm's advice stands in each participant's list.
    std::optional<std::size_t> find(const Arm& arm) const
    {
        const auto found = std::ranges::find(arms, arm);
        return found == arms.end() ? std::nullopt
                                   : std::optional(static_cast<std::size_t>(found - arms.begin()));
    }
};

} // namespace icr
