#pragma once

#include "core/recourse/Context.h"
#include "core/recourse/Method.h"
#include "core/recourse/Plan.h"
#include "core/recourse/Proof.h"
#include "core/search/SearchOptions.h"

#include <functional>
#include <span>
#include <stop_token>

namespace icr {

/// Where a front ends. More confidence is not worth the search's effort unless a target asks for
/// it.
inline constexpr double allButSure = 0.995;

struct RecourseOptions {
    Method method = Method::IcrIndividual;
    /// One search serves them all. CE aims at the classifier's threshold instead.
    std::vector<double> targets{0.9};
    SearchOptions search;
    /// Finish on the step grid around each target's crossing.
    bool localSearch = true;
    /// Also confirm and assess every point of the front.
    bool wholeFront = false;
    /// Takes the place of the targets. The one recommendation then has the target that the aim
    /// comes to for this person: for a budget, the confidence that it buys. CE cuts no risk, and
    /// aims at the threshold.
    std::optional<Aim> aim;
    /// What the proof of each target may take. There is none without the local search, or with 0.
    std::size_t proofWork = defaultProofWork;
};

enum class Status {
    Found,
    /// Doing nothing reaches the target.
    Already,
    /// The plan is the most confident that was found. For a budget, it buys nothing that helps.
    Unreachable,
};

/// As on the command line.
std::string_view nameOf(Status status);

struct Recommendation {
    double target = 0;
    Status status = Status::Found;
    Plan plan;
    /// Every cheaper action was tried or, for an unreachable target, every action.
    bool exhaustive = false;
    Proof proof;
};

struct Recourse {
    /// h, before any action.
    double score = 0;
    /// q: the chance that the person's outcome is favourable as things are.
    double favourable = 0;
    /// One for each target.
    std::vector<Recommendation> recommendations;
    /// By rising cost and confidence, from doing nothing to the first plan that is all but sure.
    /// Empty unless it was asked for, and after a cancelled search.
    std::vector<Plan> front;
    std::vector<std::string> warnings;
    std::size_t generations = 0;
    /// Distinct actions evaluated.
    std::size_t evaluations = 0;
    /// After a cancelled search, the recommendations are the best found until then.
    StopReason stopReason = StopReason::Generations;
    /// That of the options.
    std::optional<Aim> aim;
    /// From where the classifier accepts.
    double threshold = 0.5;
};

struct TradeOff {
    double cost = 0;
    double confidence = 0;
};

/// One generation of a search.
struct SearchProgress {
    std::size_t generation = 0;
    std::size_t evaluations = 0;
    double hypervolume = 0;
    /// By rising cost.
    std::vector<TradeOff> front;
    /// The rest of the population.
    std::vector<TradeOff> dominated;
};

/// The cheapest action that reaches each target, and among equally cheap ones the most confident.
/// The result depends on nothing but the arguments. `onGeneration` runs on the calling thread.
/// With the default search, and nobody to see its front or generations, a short proof may take the
/// place of NSGA-II.
[[nodiscard]] Result<Recourse>
findRecourse(const Context& context, const Values& person, const RecourseOptions& options,
             const std::stop_token& stop = {},
             const std::function<void(SearchProgress)>& onGeneration = {});

class ConfidenceSource;
class Forecast;

/// The same search for another confidence, which each plan then carries as its own. The forecast
/// gives the person, the rules and the plans' other figures. If there are plans to start from, such
/// as an earlier front, they take the place of NSGA-II.
[[nodiscard]] Result<Recourse>
searchWith(ConfidenceSource& confidence, Forecast& forecast, const RecourseOptions& options,
           std::span<const Plan> starts = {}, const std::stop_token& stop = {},
           const std::function<void(SearchProgress)>& onGeneration = {});

/// The cheapest plan of a front, which is not empty, that reaches the target.
Recommendation pickFromFront(const std::vector<Plan>& front, double target);

/// The plan at the bend of a front, which is not empty: the one whose share of the front's gain is
/// furthest ahead of its share of the front's cost. If none is ahead, it is the last.
const Plan& bestValueOn(const std::vector<Plan>& front);

/// The search's own if it aimed at this target, and otherwise one picked from its front, if it has
/// one.
std::optional<Recommendation> recommendationFrom(const Recourse& search, double target);
/// The same for the aim if there is one, and for what CE makes of both.
std::optional<Recommendation> recommendationFrom(const Recourse& search, Method method,
                                                 double target, const std::optional<Aim>& aim);

} // namespace icr
