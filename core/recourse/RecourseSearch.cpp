#include "core/recourse/RecourseSearch.h"

#include "core/classifier/Classifier.h"
#include "core/model/Formula.h"
#include "core/recourse/Fronts.h"
#include "core/recourse/confidence/Constraints.h"
#include "core/recourse/search/InitialPopulation.h"
#include "core/recourse/search/LocalSearch.h"
#include "core/recourse/search/Progress.h"

#include <map>

namespace icr {
namespace {

bool followsEvidence(const Context& context, Method method)
{
    return context.evidence && aimsAtImprovement(method);
}

Method individualFormOf(Method method)
{
    return !isForSubpopulation(method) ? method
           : aimsAtImprovement(method) ? Method::IcrIndividual
                                       : Method::CrIndividual;
}

std::vector<ConfidenceSource::Chance> chancesOf(std::span<Forecast> forecasts,
                                                const RecourseOptions& options)
{
    const bool cuts = options.aim && !isBudget(options.aim) && options.method != Method::Ce;
    const Method individual = individualFormOf(options.method);
    const auto riskOf = [&](Forecast& forecast) {
        return std::max(1e-9, 1 - forecast.confidence({}, individual).value_or(Estimate()).value);
    };
    std::vector<ConfidenceSource::Chance> chances;
    for (Forecast& forecast : forecasts) {
        const double scale = cuts ? riskOf(forecasts.front()) / riskOf(forecast) : 1;
        chances.push_back({&forecast, options.method, scale});
        // The risk that is cut is the person's own, which their subgroup's chance does not tell.
        if (cuts && individual != options.method) {
            chances.push_back({&forecast, individual, scale});
        }
        if (asksAcceptance(options)) {
            chances.push_back({&forecast, Method::CrIndividual, 1, options.accepted});
        }
    }
    return chances;
}

void addProof(const GlobalStep::Findings& findings, Recommendation& recommendation)
{
    recommendation.exhaustive = recommendation.exhaustive || findings.leastCost;
    if (recommendation.plan.confidence.exact || std::isinf(findings.proof.lowerBound)) {
        recommendation.proof = findings.proof;
    }
}

} // namespace

ActionSpace actionSpaceOf(const Forecast& forecast, Method method)
{
    const Context& context = forecast.context();
    if (!followsEvidence(context, method)) {
        return {context, forecast.person(), method};
    }
    Context narrowed = context;
    narrowed.rules = context.evidence->narrow(context);
    return {context, forecast.person(), method, &narrowed};
}

RecourseSearch::RecourseSearch(std::span<Forecast> forecasts, const PosteriorDraws* draws,
                               const RecourseOptions& options, std::stop_token stop)
    : m_forecast(forecasts.front()), m_context(m_forecast.context()), m_options(options),
      m_stop(std::move(stop)), m_space(actionSpaceOf(m_forecast, options.method)),
      m_source(chancesOf(forecasts, options),
               followsEvidence(m_context, options.method)
                   ? m_context.evidence->clashes(m_context, m_space)
                   : std::vector<Clash>(),
               draws),
      m_archive(m_source, m_space), m_global(m_archive, m_stop), m_targets(options.targets),
      m_negligible(m_source.negligibleGain())
{
    if (isBudget(options.aim)) {
        m_targets = {allButSure};
    } else if (options.method == Method::Ce) {
        m_targets.assign(options.aim ? 1 : m_targets.size(), m_context.threshold);
    } else if (options.aim) {
        const auto before = m_forecast.confidence({}, individualFormOf(options.method));
        m_targets = {targetAfterCut(before.value_or(Estimate()).value, options.aim->value)};
    }
    m_ceiling = std::max(allButSure, std::ranges::max(m_targets));
}

std::optional<Recourse> RecourseSearch::byProofAlone()
{
    constexpr std::size_t shareOfWork = 20;
    if (!proves() || m_options.wholeFront || isBudget(m_options.aim)) {
        return std::nullopt;
    }
    std::vector<Recommendation> recommendations;
    for (const double target : m_targets) {
        const GlobalStep::Findings found =
            m_global.finish(target, m_options.proofWork / shareOfWork);
        if (!found.settlesTies || !std::isfinite(*found.leastCost)) {
            return std::nullopt;
        }
        // The largest sample may yet overturn the action that the boxes ended in.
        auto recommendation = recommend(target);
        if (!recommendation || recommendation->status == Status::Unreachable ||
            isCheaper(*found.leastCost, recommendation->plan.cost)) {
            return std::nullopt;
        }
        addProof(found, recommendations.emplace_back(*std::move(recommendation)));
    }
    return resultOf(std::move(recommendations));
}

Result<Recourse> RecourseSearch::run(std::span<const Plan> starts,
                                     const std::function<void(SearchProgress)>& onGeneration)
{
    SearchSummary summary;
    if (m_options.wholeFront || !m_archive.passes(Trial::Nothing, std::ranges::max(m_targets))) {
        if (!starts.empty()) {
            adopt(starts);
        } else if (m_space.size() > 0) {
            summary = evolve(onGeneration);
        }
    }
    auto recommendations = isBudget(m_options.aim) ? spendBudget() : reachTargets();
    ICR_TRY(recommendations);
    const auto wantsBestValue = [&](const Recommendation& own) {
        return own.status == Status::Unreachable && m_options.outOfReach == OutOfReach::BestValue &&
               aimsAtImprovement(m_options.method) && !isBudget(m_options.aim);
    };
    std::vector<Trial> front;
    if (m_options.wholeFront || std::ranges::any_of(*recommendations, wantsBestValue)) {
        front = confirmFront();
    }
    for (Recommendation& own : *recommendations) {
        if (wantsBestValue(own) && !front.empty() && !m_stop.stop_requested()) {
            takeBestValue(own, front);
        }
    }
    std::vector<Plan> plans;
    for (std::size_t at = 0; m_options.wholeFront && at < front.size() && !m_stop.stop_requested();
         ++at) {
        if (auto plan = confirmedPlanOf(front[at]);
            plan && (at == 0 || meetsAcceptance(*plan, m_options))) {
            plans.push_back(*std::move(plan));
        }
    }
    Recourse result = resultOf(*std::move(recommendations));
    result.generations = summary.generations;
    if (m_stop.stop_requested()) {
        result.stopReason = StopReason::Cancelled;
        return result;
    }
    if (summary.stopReason == StopReason::Stagnation) {
        result.stopReason = StopReason::Stagnation;
    }
    result.front = std::move(plans);
    return result;
}

Result<std::vector<Recommendation>> RecourseSearch::reachTargets()
{
    std::map<double, bool> exhaustive;
    LocalSearch local(m_archive, m_context, m_options.method, m_stop);
    for (const double target : m_targets) {
        if (!exhaustive.contains(target)) {
            exhaustive[target] = m_archive.passes(Trial::Nothing, target) ||
                                 (m_options.search.localSearch && local.finish(target));
        }
    }
    std::map<double, GlobalStep::Findings> findings;
    for (const double target : m_targets) {
        if (proves() && !findings.contains(target)) {
            findings[target] = m_global.finish(target, m_options.proofWork);
        }
    }
    std::vector<Recommendation> recommendations;
    for (const double target : m_targets) {
        auto recommendation = recommend(target);
        ICR_TRY(recommendation);
        recommendation->exhaustive = exhaustive[target];
        addProof(findings[target], recommendations.emplace_back(*std::move(recommendation)));
    }
    return recommendations;
}

// A galloping search: the target lies ever further above what the budget buys for as long as it is
// reached within it, and comes back down when it is not.
bool RecourseSearch::climb(const std::function<void(double)>& reach)
{
    constexpr int mostTargets = 40;
    const auto bought = [&] {
        return m_archive.confidence(m_archive.bestWithin(m_options.aim->value, m_negligible));
    };
    double gain = 0;
    for (int count = 0; count < mostTargets && !m_stop.stop_requested(); ++count) {
        const Estimate best = bought();
        const double least = std::max(2 * m_negligible, best.standardError);
        const double target = best.value + std::max(gain, least);
        if (target < 1) {
            reach(target);
        }
        if (bought().value >= target) {
            gain = 2 * (bought().value - best.value);
        } else if (std::exchange(gain, gain / 8) <= least) {
            return true;
        }
    }
    return false;
}

Result<std::vector<Recommendation>> RecourseSearch::spendBudget()
{
    const double budget = m_options.aim->value;
    LocalSearch local(m_archive, m_context, m_options.method, m_stop);
    if (m_options.search.localSearch) {
        climb([&](double target) { local.finish(target); });
    }
    GlobalStep::Findings above{.proof = {Proof::Kind::Complete}, .settlesTies = true};
    const bool atTop = proves() && climb([&](double target) {
                           above = m_global.finish(target, m_options.proofWork, budget);
                       });
    Trial best = m_archive.bestWithin(budget, m_negligible);
    // Among the plans that are as confident, the cheapest.
    const GlobalStep::Findings below =
        proves() ? m_global.finish(m_archive.confidence(best).value - 1e-12, m_options.proofWork)
                 : GlobalStep::Findings();
    do {
        best = m_archive.bestWithin(budget, m_negligible);
    } while (m_archive.sharpen(best));
    auto plan = confirmedPlanOf(
        restrain(best, std::min(m_ceiling, m_archive.confidence(best).value - m_negligible)));
    ICR_TRY(plan);
    Recommendation recommendation = boughtWith(*std::move(plan));
    if (atTop && above.settlesTies && above.proof.kind == Proof::Kind::Complete) {
        addProof(below, recommendation);
    }
    return std::vector{std::move(recommendation)};
}

Seed RecourseSearch::seed() const
{
    return derive(m_context.seed, static_cast<std::uint64_t>(m_options.method));
}

void RecourseSearch::adopt(std::span<const Plan> plans)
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
        initialProblem(m_archive, target, random, m_stop);
    }
}

SearchSummary RecourseSearch::evolve(const std::function<void(SearchProgress)>& onGeneration)
{
    Random random(derive(seed(), 0));
    const Problem problem =
        initialProblem(m_archive, m_ceiling, random, m_stop,
                       m_options.search.scouting ? Start::Scouted : Start::Random);
    Moves moves(m_space.size());
    const auto evaluateEach = [&](std::span<const double> genomes, std::span<Objectives> results) {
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
    const auto evaluate = [&](std::span<const double> genomes, std::span<Objectives> results) {
        m_archive.tryMany([&] { evaluateEach(genomes, results); });
    };
    // Only a very large classifier gets this far. Larger settings are given more in proportion.
    constexpr std::size_t workPerMember =
        200'000'000 / (SearchOptions().populationSize * SearchOptions().generations);
    const std::size_t mostWork =
        m_context.classifier->effort() > 0
            ? workPerMember * m_options.search.populationSize * m_options.search.generations
            : std::numeric_limits<std::size_t>::max();
    std::stop_source end;
    const auto report = [&](const Generation& generation) {
        if (onGeneration) {
            onGeneration(progressOf(generation, m_archive.size(), m_space));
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
Trial RecourseSearch::restrain(Trial trial, double confidence)
{
    for (std::size_t axis = 0; axis < m_space.size(); ++axis) {
        Move enough = m_archive.view(trial)[axis];
        if (!m_space.axes()[axis].isEndless(enough)) {
            continue;
        }
        Moves moves = m_archive.moves(trial);
        Move tooShort = 0;
        for (Move next = 0; m_space.axes()[axis].isEndless(enough) && !m_stop.stop_requested();) {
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

Result<Plan> RecourseSearch::planOf(Trial trial, const Estimate& confidence)
{
    Action action;
    m_space.translate(m_archive.view(trial), action);
    auto plan = m_source.planOf(action, confidence);
    if (plan) {
        plan->cost = m_archive.cost(trial);
    }
    return plan;
}

Result<Plan> RecourseSearch::confirmedPlanOf(Trial trial)
{
    m_archive.confirm(trial);
    return planOf(trial, m_archive.confidence(trial));
}

Result<Recommendation> RecourseSearch::recommend(double target)
{
    std::optional<Trial> best;
    do {
        best = m_archive.passes(Trial::Nothing, target) ? Trial::Nothing
                                                        : m_archive.bestConfirmed(target);
    } while (best && m_archive.sharpen(*best));
    const Status status = !best                    ? Status::Unreachable
                          : best == Trial::Nothing ? Status::Already
                                                   : Status::Found;
    while (!best || m_archive.strikeOut(*best)) {
        best = m_archive.mostConfident(m_negligible);
    }
    const Trial chosen =
        restrain(*best, std::min(target, m_archive.confidence(*best).value -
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

void RecourseSearch::takeBestValue(Recommendation& missed, const std::vector<Trial>& front)
{
    // A front of accepted plans may start below the chance of doing nothing, which is no gain.
    const double before =
        asksAcceptance(m_options)
            ? m_forecast.confidence({}, m_options.method).value_or(Estimate()).value
            : ConfidenceSource::undefined;
    std::vector<TradeOff> points;
    points.reserve(front.size());
    for (const Trial trial : front) {
        points.push_back(
            {m_archive.cost(trial), std::max(before, m_archive.confidence(trial).value)});
    }
    if (const Trial knee = front[kneeOf(points)];
        knee != front.back() && isCheaper(m_archive.cost(knee), missed.plan.cost)) {
        if (auto plan = confirmedPlanOf(knee)) {
            missed.furthest = std::exchange(missed.plan, *std::move(plan));
        }
    }
}

std::vector<Trial> RecourseSearch::confirmFront()
{
    for (const Trial trial : m_archive.front(false)) {
        if (!m_stop.stop_requested()) {
            m_archive.confirm(trial);
        }
    }
    const double enough =
        std::min(m_ceiling, m_archive.confidence(m_archive.mostConfident()).value - m_negligible);
    std::vector<Trial> front;
    double reached = ConfidenceSource::undefined;
    for (const Trial trial : m_archive.front(true)) {
        if (m_stop.stop_requested() || (!front.empty() && reached >= enough)) {
            break;
        }
        const Trial restrained =
            restrain(trial, std::min(m_ceiling, m_archive.confidence(trial).value - m_negligible));
        m_archive.confirm(restrained);
        if (front.empty() || m_archive.confidence(restrained).value > reached) {
            reached = m_archive.confidence(front.emplace_back(restrained)).value;
        }
    }
    return front;
}

Recourse RecourseSearch::resultOf(std::vector<Recommendation> recommendations)
{
    return {.score = m_forecast.score({}),
            .favourable = m_forecast.abduction().chanceOf(Outcome::Favourable),
            .recommendations = std::move(recommendations),
            .diagnostics = diagnostics(),
            .evaluations = m_archive.size(),
            .aim = m_options.aim,
            .threshold = m_context.threshold};
}

std::vector<Diagnostic> RecourseSearch::diagnostics()
{
    using enum DiagnosticCode;
    const Model& model = m_context.model;
    const Values& person = m_forecast.person();
    std::vector<Diagnostic> all;
    if (m_space.size() == 0 && followsEvidence(m_context, m_options.method)) {
        all.push_back(warning(NoStepShown));
    }
    for (const auto& constraint : m_context.constraints) {
        if (breaks(person, *constraint) &&
            !m_archive.passes(Trial::Nothing, std::ranges::max(m_targets))) {
            all.push_back(warning(UnmetConstraint, {}, {constraint->text()}));
        }
    }
    if (m_archive.isFull()) {
        all.push_back(warning(SearchOutOfRoom, {}, {}, {static_cast<double>(m_archive.size())}));
    }
    if (const auto& fault = m_archive.firstFault()) {
        all.push_back(warning(UndefinedActions, {}, {fault->message}));
    }
    for (const NodeId node : m_forecast.abduction().outliers()) {
        if (!isGap(person[node])) {
            all.push_back(
                warning(UnexplainedValue, {model.name(node)}, {model.format(node, person[node])}));
        }
    }
    return all;
}

} // namespace icr
