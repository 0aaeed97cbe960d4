#pragma once

#include "core/project/document/Scenario.h"

namespace icr {

/// A kind of step that ICR could advise.
struct AdvisableChange {
    /// `Other` is for levels without an order.
    enum class Way : std::uint8_t { Up, Down, Other };

    NodeId node{};
    Way way = Way::Up;
    /// Of those who were tried, how many it helps by itself.
    std::size_t helped = 0;
    /// The furthest that helps any of them or, for levels without an order, the best for most.
    double value = 0;
};

/// What the rules leave open to a sample of the rejected people. It takes each person up their
/// best slope, but no further than into the middle half of everyone, so a full search may get
/// further.
struct Survey {
    std::size_t tried = 0;
    /// Those that help most people first.
    std::vector<AdvisableChange> changes;
    /// The target of 0.9 if most need it and nearly all can reach it. Otherwise it is the largest
    /// round cut of the risk that most can reach, or else the smallest.
    std::optional<Aim> aim;
    /// How many of those who were tried reach it.
    std::size_t reaching = 0;
};

/// After a stop request it is incomplete.
Survey surveyAdvice(const Scenario& scenario, const std::stop_token& stop = {});

/// Gives the project the survey's aim, unless no change helps anyone.
void takeAim(Project& project, const Survey& survey);

/// The project with the aim of a survey, or as it is if it cannot be run.
Project withReachableAim(Project project, const std::stop_token& stop);

/// Such as "lower cholesterol, as far as 160" or "change smoker from yes to no", with the
/// variable's name and, if they have other words than the model's, its levels.
std::string describe(const AdvisableChange& change, const Model& model, std::string_view name,
                     std::span<const std::string> levels = {});

/// Such as "24 of 30 rejected people who were tried can halve their risk".
std::string describeReach(const Survey& survey);

/// The same, and why the project takes that aim.
std::string explainAim(const Survey& survey);

/// The permission under which the change is no longer advised. It is a lock unless the survey has
/// the opposite change too.
Permission permissionWithout(const AdvisableChange& change, const Survey& survey);

} // namespace icr
