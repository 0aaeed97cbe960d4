#include "core/recourse/Recourse.h"

#include "core/model/Formula.h"
#include "core/recourse/Aims.h"
#include "core/recourse/Constraints.h"
#include "core/recourse/GlobalStep.h"
#include "core/recourse/LocalSearch.h"
#include "core/recourse/Scouting.h"
#include "core/search/Nsga2.h"

namespace icr {
namespace {

SearchProgress progressOf(const Generation& generation, std::size_t evaluations)
{
    SearchProgress progress{generation.number, evaluations, generation.hypervolume};
    for (std::size_t member = 0; member < generation.population.size(); ++member) {
        const auto [cost, negatedConfidence] = generation.population[member];
        if (negatedConfidence <= 0) {
            (member < generation.frontSize ? progress.front : progress.dominated)
                .push_back({cost, -negatedConfidence});
        }
    }
    return progress;
}

class Search {
public:
    Search(Forecast& forecast, ConfidenceSource& source, const RecourseOptions& options,
           std::stop_token stop)
        : m_context(forecast.context()), m_forecast(forecast), m_options(options),
          m_stop(std::move(stop)), m_space(m_context, forecast.person(), options.method),
          m_clashes(m_context.evidence && aimsAtImprovement(options.method)
                        ? m_context.evidence->clashes(m_context, forecast.person(), m_space)
                        : std::vector<Clash>()),
          m_source(source, forecast, m_clashes), m_archive(m_source, m_space, options.method),
          m_targets(options.targets), m_negligible(source.negligibleGain())
    {
        if (options.aim) {
            m_archive.confirm(Trial::Nothing);
            m_targets = {hasBudget() ? allButSure
                                     : targetAfterCut(m_archive.confidence(Trial::Nothing).value,
                                                      options.aim->value)};
        }
        if (options.method == Method::Ce && !hasBudget()) {
            std::ranges::fill(m_targets, m_context.threshold);
        }
        m_ceiling = std::max(allButSure, std::ranges::max(m_targets));
    }

    /// For a search whose confidence is the method's own under the forecast.
    Search& withProof()
    {
        m_proves = m_options.localSearch && m_options.proofWork > 0;
        return *this;
    }

    /// The plans that `run` would end in, if a short proof settles them all without a search.
    std::optional<Recourse> byProofAlone()
    {
        constexpr std::size_t shareOfWork = 20;
        Recourse result{.score = m_forecast.score({}),
                        .favourable = m_forecast.abduction().chanceOf(Outcome::Favourable),
                        .aim = m_options.aim,
                        .threshold = m_context.threshold};
        GlobalStep global(m_archive, m_forecast, m_options.method, m_clashes, m_stop);
        for (const double target : m_targets) {
            const GlobalStep::Findings found =
                global.finish(target, m_options.proofWork / shareOfWork);
            if (!found.settlesTies || !std::isfinite(*found.leastCost)) {
                return std::nullopt;
            }
            // The largest sample may yet overturn the action that the boxes ended in.
            auto recommendation = recommend(target);
            if (!recommendation || recommendation->status == Status::Unreachable ||
                isCheaper(*found.leastCost, recommendation->plan.cost)) {
                return std::nullopt;
            }
            note(found, *recommendation);
            result.recommendations.push_back(*std::move(recommendation));
        }
        result.evaluations = m_archive.size();
        result.warnings = warnings();
        return result;
    }

    Result<Recourse> run(std::span<const Plan> starts,
                         const std::function<void(SearchProgress)>& onGeneration)
    {
        Recourse result{m_forecast.score({}), m_forecast.abduction().chanceOf(Outcome::Favourable)};
        const bool needed =
            m_options.wholeFront || !m_archive.passes(Trial::Nothing, std::ranges::max(m_targets));
        if (needed && !starts.empty()) {
            adopt(starts);
        } else if (needed && m_space.size() > 0) {
            const SearchSummary summary = evolve(onGeneration);
            result.generations = summary.generations;
            result.stopReason = summary.stopReason == StopReason::Cancelled
                                    ? StopReason::Generations
                                    : summary.stopReason;
        }
        result.aim = m_options.aim;
        result.threshold = m_context.threshold;
        ICR_TRY(hasBudget() ? spendBudget(result) : reachTargets(result));
        if (m_options.wholeFront) {
            result.front = assessFront();
        }
        if (m_stop.stop_requested()) {
            result.stopReason = StopReason::Cancelled;
            result.front.clear();
        }
        result.evaluations = m_archive.size();
        result.warnings = warnings();
        return result;
    }

private:
    bool hasBudget() const { return m_options.aim && m_options.aim->kind == Aim::Kind::Budget; }

    Result<void> reachTargets(Recourse& result)
    {
        std::map<double, bool> exhaustive;
        LocalSearch local(m_archive, m_context, m_options.method, m_stop);
        for (const double target : m_targets) {
            if (!exhaustive.contains(target)) {
                exhaustive[target] = m_archive.passes(Trial::Nothing, target) ||
                                     (m_options.localSearch && local.finish(target));
            }
        }
        std::map<double, GlobalStep::Findings> findings;
        GlobalStep global(m_archive, m_forecast, m_options.method, m_clashes, m_stop);
        for (const double target : m_targets) {
            if (m_proves && !findings.contains(target)) {
                findings[target] = global.finish(target, m_options.proofWork);
            }
        }
        for (const double target : m_targets) {
            auto recommendation = recommend(target);
            ICR_TRY(recommendation);
            recommendation->exhaustive = exhaustive[target];
            note(findings[target], *recommendation);
            result.recommendations.push_back(*std::move(recommendation));
        }
        return {};
    }

    static void note(const GlobalStep::Findings& findings, Recommendation& recommendation)
    {
        recommendation.exhaustive = recommendation.exhaustive || findings.leastCost;
        if (recommendation.plan.confidence.exact || std::isinf(findings.proof.lowerBound)) {
            recommendation.proof = findings.proof;
        }
    }

    Result<void> spendBudget(Recourse& result)
    {
        const double budget = m_options.aim->value;
        if (m_options.localSearch) {
            LocalSearch(m_archive, m_context, m_options.method, m_stop).spend(budget, m_negligible);
        }
        Trial best = m_archive.bestWithin(budget, m_negligible);
        while (m_archive.sharpen(best)) {
            best = m_archive.bestWithin(budget, m_negligible);
        }
        return confirmedPlanOf(restrain(best, std::min(m_ceiling, m_archive.confidence(best).value -
                                                                      m_negligible)))
            .map([&](Plan plan) { result.recommendations.push_back(boughtWith(std::move(plan))); });
    }

    void adopt(std::span<const Plan> plans)
    {
        for (const Plan& plan : plans) {
            Moves moves;
            for (const Axis& axis : m_space.axes()) {
                const auto change = std::ranges::find(plan.action, axis.node(), &Change::node);
                moves.push_back(change == plan.action.end() ? 0 : axis.nearest(change->value));
            }
            if (m_space.withinCap(moves) && !m_stop.stop_requested()) {
                m_archive.evaluate(moves);
            }
        }
        // The target may then lie far from all of them.
        if (const double target = std::ranges::max(m_targets); !m_archive.bestConfirmed(target)) {
            Random random(derive(seed(), 0));
            scout(m_archive, target, random, m_stop);
        }
    }

    Seed seed() const
    {
        return derive(m_context.seed, static_cast<std::uint64_t>(m_options.method));
    }

    SearchSummary evolve(const std::function<void(SearchProgress)>& onGeneration)
    {
        Random random(derive(seed(), 0));
        const Problem problem = scout(m_archive, m_ceiling, random, m_stop);
        Moves moves(m_space.size());
        const auto evaluate = [&](std::span<const double> genomes, std::span<Objectives> results) {
            for (Objectives& objectives : results) {
                std::ranges::transform(genomes.first(moves.size()), moves.begin(),
                                       [](double gene) { return static_cast<Move>(gene); });
                genomes = genomes.subspan(moves.size());
                const Trial trial = m_stop.stop_requested() || m_archive.isFull()
                                        ? Trial::Nothing
                                        : m_archive.evaluate(moves);
                objectives = {m_archive.cost(trial),
                              -std::min(m_archive.confidence(trial).value, m_ceiling)};
            }
        };
        // Only a very large classifier gets this far, and settings that a user gives are obeyed.
        const bool isLimited =
            m_options.search == SearchOptions() && m_context.classifier->effort() > 0;
        const std::size_t mostWork =
            isLimited ? 200'000'000 : std::numeric_limits<std::size_t>::max();
        std::stop_source end;
        const auto report = [&](const Generation& generation) {
            if (onGeneration) {
                onGeneration(progressOf(generation, m_archive.size()));
            }
            if (m_stop.stop_requested() || m_archive.isFull() || m_archive.work() > mostWork) {
                end.request_stop();
            }
        };
        return runNsga2(problem, evaluate, m_options.search, derive(seed(), 1), end.get_token(),
                        report);
    }

    /// Among equally cheap actions the most confident wins, but a free variable without a bound has
    /// no such value. It goes only as far as this confidence needs.
    Trial restrain(Trial trial, double confidence)
    {
        for (std::size_t axis = 0; axis < m_space.size(); ++axis) {
            Move enough = m_archive.view(trial)[axis];
            if (!m_space.axes()[axis].isEndless(enough)) {
                continue;
            }
            Moves moves = m_archive.moves(trial);
            Move tooShort = 0;
            for (Move next = 0;
                 m_space.axes()[axis].isEndless(enough) && !m_stop.stop_requested();) {
                moves[axis] = next;
                const Trial shorter = m_archive.evaluate(moves);
                if (m_archive.passesConfirmed(shorter, confidence)) {
                    trial = shorter;
                    enough = next;
                } else {
                    tooShort = next;
                }
                next = tooShort + (enough - tooShort) / 2;
                if (next == tooShort) {
                    break;
                }
            }
        }
        return trial;
    }

    Result<Plan> planOf(Trial trial, const Estimate& confidence)
    {
        Action action;
        m_space.translate(m_archive.view(trial), action);
        auto plan = m_forecast.assess(action, m_options.method, confidence);
        if (plan) {
            plan->cost = m_archive.cost(trial);
        }
        return plan;
    }

    Result<Plan> confirmedPlanOf(Trial trial)
    {
        m_archive.confirm(trial);
        return planOf(trial, m_archive.confidence(trial));
    }

    Result<Recommendation> recommend(double target)
    {
        std::optional<Trial> best;
        do {
            best = m_archive.passes(Trial::Nothing, target) ? Trial::Nothing
                                                            : m_archive.bestConfirmed(target);
        } while (best && m_archive.sharpen(*best));
        const Status status = !best                    ? Status::Unreachable
                              : best == Trial::Nothing ? Status::Already
                                                       : Status::Found;
        if (!best) {
            best = m_archive.mostConfident(m_negligible);
        }
        const Trial chosen = restrain(
            *best, std::min(target, m_archive.confidence(*best).value -
                                        (status == Status::Unreachable ? m_negligible : 0)));
        auto plan = m_archive.reported(chosen, target).and_then([&](const Estimate& confidence) {
            return planOf(chosen, confidence);
        });
        if (!plan) {
            return failAt("the best action leads where the model is not defined (bounds on the "
                          "variables would prevent it)",
                          plan.error());
        }
        return Recommendation{target, status, *std::move(plan)};
    }

    std::vector<Plan> assessFront()
    {
        for (const Trial trial : m_archive.front(false)) {
            if (!m_stop.stop_requested()) {
                m_archive.confirm(trial);
            }
        }
        const double enough = std::min(
            m_ceiling, m_archive.confidence(m_archive.mostConfident()).value - m_negligible);
        std::vector<Plan> front;
        for (const Trial trial : m_archive.front(true)) {
            if (m_stop.stop_requested() ||
                (!front.empty() && front.back().confidence.value >= enough)) {
                break;
            }
            const double confidence =
                std::min(m_ceiling, m_archive.confidence(trial).value - m_negligible);
            if (auto plan = confirmedPlanOf(restrain(trial, confidence));
                plan && (front.empty() || plan->confidence.value > front.back().confidence.value)) {
                front.push_back(*std::move(plan));
            }
        }
        return front;
    }

    std::vector<std::string> warnings()
    {
        std::vector<std::string> result;
        for (const NodeId node : m_forecast.abduction().outliers()) {
            result.push_back(fmt::format(
                "\"{}\" is {}, which its equation cannot give; its residual is used as it is",
                m_context.model.name(node),
                m_context.model.format(node, m_forecast.person()[node])));
        }
        if (m_space.size() == 0 && m_context.evidence && aimsAtImprovement(m_options.method)) {
            result.emplace_back("the table does not show that any allowed change helps this "
                                "person, so none is advised");
        }
        for (const auto& constraint : m_context.constraints) {
            if (constraint->at(m_forecast.person()) != 1 &&
                !m_archive.passes(Trial::Nothing, std::ranges::max(m_targets))) {
                result.push_back(fmt::format(
                    "this person does not meet {}, so only a plan that mends that is advised",
                    constraint->text()));
            }
        }
        if (m_archive.isFull()) {
            result.push_back(
                fmt::format("the search ended early, since it has no room for more than "
                            "{} actions; a cheaper one may exist",
                            m_archive.size()));
        }
        if (const auto& fault = m_archive.firstFault()) {
            result.push_back("actions that lead where the model is not defined were left out; " +
                             fault->message);
        }
        return result;
    }

    const Context& m_context;
    Forecast& m_forecast;
    const RecourseOptions& m_options;
    std::stop_token m_stop;
    ActionSpace m_space;
    std::vector<Clash> m_clashes;
    WithinConstraints m_source;
    Archive m_archive;
    std::vector<double> m_targets;
    double m_negligible;
    double m_ceiling = allButSure;
    bool m_proves = false;
};

Result<void> checkSearch(const Context& context, const RecourseOptions& options)
{
    if (options.targets.empty()) {
        return fail("a search needs at least one target");
    }
    for (const double target : options.targets) {
        ICR_TRY(validateTarget(target));
    }
    if (options.aim) {
        ICR_TRY(validate(*options.aim));
    }
    ICR_TRY(validate(options.search));
    return checkActionable(context, options.method);
}

} // namespace

std::string_view nameOf(Status status)
{
    return status == Status::Found     ? "found"
           : status == Status::Already ? "already"
                                       : "unreachable";
}

Result<Recourse> findRecourse(const Context& context, const Values& person,
                              const RecourseOptions& options, const std::stop_token& stop,
                              const std::function<void(SearchProgress)>& onGeneration)
{
    ICR_TRY(checkSearch(context, options));
    auto forecast = Forecast::of(context, person);
    ICR_TRY(forecast);
    ModelConfidence confidence(*forecast, options.method);
    if (!context.model.hidden().empty() && options.method != Method::Ce) {
        // The bounds of a proof know one value of each variable.
        return Search(*forecast, confidence, options, stop).run({}, onGeneration);
    }
    const bool onlyPlans = !options.wholeFront && !onGeneration &&
                           !(options.aim && options.aim->kind == Aim::Kind::Budget);
    if (onlyPlans && options.search == SearchOptions() && options.localSearch &&
        options.proofWork > 0) {
        if (auto proven = Search(*forecast, confidence, options, stop).byProofAlone()) {
            return *std::move(proven);
        }
    }
    return Search(*forecast, confidence, options, stop).withProof().run({}, onGeneration);
}

Result<Recourse> searchWith(ConfidenceSource& confidence, Forecast& forecast,
                            const RecourseOptions& options, std::span<const Plan> starts,
                            const std::stop_token& stop,
                            const std::function<void(SearchProgress)>& onGeneration)
{
    ICR_TRY(checkSearch(forecast.context(), options));
    return Search(forecast, confidence, options, stop).run(starts, onGeneration);
}

} // namespace icr
