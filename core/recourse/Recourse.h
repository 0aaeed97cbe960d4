#pragma once

#include "core/base/Diagnostic.h"
#include "core/recourse/actions/Context.h"
#include "core/recourse/actions/Method.h"
#include "core/recourse/actions/Plan.h"
#include "core/search/SearchOptions.h"

#include <functional>
#include <span>
#include <stop_token>

namespace icr {

/// Where a front ends. More confidence is not worth the search's effort unless a target asks for
/// it.
inline constexpr double allButSure = 0.995;

struct PosteriorDraws;

/// Another graph on the same variables, with its own equations.
struct RivalModel {
    std::string name;
    std::shared_ptr<const Context> context;
};

/// The models under which a plan must hold, beside the project's own.
struct Criterion {
    std::vector<RivalModel> rivals;
    /// If there are any, the lower end of the interval must reach the target. For ICR only.
    std::shared_ptr<const PosteriorDraws> draws;

    bool isExpected() const { return rivals.empty() && !draws; }
};

/// Which plan of ICR stands in for one that reaches the target, if there is none.
enum class OutOfReach { MostConfident, BestValue };

struct RecourseOptions {
    Method method = Method::IcrIndividual;
    /// One search serves them all. CE aims at the classifier's threshold instead.
    std::vector<double> targets{0.9};
    SearchOptions search;
    /// Also confirm and assess every point of the front.
    bool wholeFront = false;
    /// Takes the place of the targets. The one recommendation then has the target that the aim
    /// comes to for this person: for a budget, the confidence that it buys. A cut of the risk must
    /// hold for the person, and for a subpopulation method also for their subgroup. CE cuts no
    /// risk, and aims at the threshold.
    std::optional<Aim> aim;
    /// What the proof of each target may take. There is none without the local search, or with 0.
    std::size_t proofWork = defaultProofWork;
    OutOfReach outOfReach = OutOfReach::MostConfident;
    /// For ICR: the classifier must also accept the person with this chance. If no plan is, the
    /// result is that of a search without it, with a warning, and counts as unreachable.
    std::optional<double> accepted;
};

inline bool asksAcceptance(const RecourseOptions& options)
{
    return options.accepted && aimsAtImprovement(options.method);
}

inline bool meetsAcceptance(const Plan& plan, const RecourseOptions& options)
{
    return !asksAcceptance(options) || plan.acceptance.value >= *options.accepted - 1e-12;
}

enum class Status {
    Found,
    /// Doing nothing reaches the target.
    Already,
    /// See `OutOfReach` for the plan. For a budget, it buys nothing that helps.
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
    /// Of the target, even if the plan is the best value.
    Proof proof;
    /// If the plan is the best value: the most confident one.
    std::optional<Plan> furthest;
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
    std::vector<Diagnostic> diagnostics;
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

/// A parent or a child of one generation, as selection judged it.
struct RankedAction {
    TradeOff tradeOff;
    /// From 0 for the non-dominated front.
    std::uint16_t rank = 0;
    bool isChild = false;
    bool survives = false;
};

/// How one child of a generation came about.
struct Breeding {
    /// Both parents, their crossover, and its mutation.
    std::array<Action, 4> actions;
    /// Of both parents and the child. The confidence is negative for an action that is not allowed.
    std::array<TradeOff, 3> tradeOffs;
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
    /// Parents and children before selection. Empty if they are too many to watch.
    std::vector<RankedAction> contenders;
    std::optional<Breeding> breeding;
};

struct SearchControl {
    std::stop_token stop;
    /// It runs on the calling thread.
    std::function<void(SearchProgress)> onGeneration;
    /// A search for this person and method under the project's own model alone, with its whole
    /// front. It saves repeating that search, or running NSGA-II for a goal that its front reaches.
    const Recourse* earlier = nullptr;
};

/// The cheapest action that reaches each target, and among equally cheap ones the most confident.
/// NSGA-II draws the front of cost and confidence, a local search finishes on the grid of steps,
/// and branch and bound then finds what both missed, or proves that there is nothing. With nobody
/// to see its front or generations, a short proof may take the place of the first two. The result
/// depends on nothing but the arguments.
[[nodiscard]] Result<Recourse> findRecourse(const Context& context, const Values& person,
                                            const RecourseOptions& options,
                                            const SearchControl& control = {},
                                            const Criterion& criterion = {});

} // namespace icr
