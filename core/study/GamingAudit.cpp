#include "core/study/GamingAudit.h"
#include "core/advice/Advise.h"
#include "core/advice/Appraisal.h"
#include "core/base/Text.h"
#include "core/checks/Independence.h"
#include "core/classifier/Classifier.h"
#include "core/project/document/PeopleCounted.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/ModelMatching.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/actions/Assumptions.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/study/Audit.h"
#include "core/study/Cohort.h"
#include "core/study/ValueGroups.h"

#include <numeric>

namespace icr {
namespace {

struct BothPlans {
    double favourable = 0;
    Recommendation cheapest;
    /// None if no cause may be changed, or nothing at all gets the person accepted.
    std::optional<Recommendation> honest;
    /// Acceptance by the other versions, if both were found and there are some.
    double cheapestByVersions = 0;
    double honestByVersions = 0;

    bool hasBoth() const
    {
        return cheapest.status == Status::Found && honest && honest->status == Status::Found;
    }
};

Result<BothPlans> planBoth(const Project& project, const Context& context,
                           const Safeguards& safeguards, const Values& person,
                           std::span<const std::shared_ptr<const Classifier>> versions,
                           const std::stop_token& stop)
{
    const auto search = [&](Method method, std::optional<double> accepted = std::nullopt) {
        AdviceRequest request = requestOf(project, context.model, method);
        request.search.accepted = accepted;
        // A small cut of the risk of rejection is no way to acceptance.
        if (!aimsAtImprovement(method) && !isBudget(project.aim)) {
            request.search.aim.reset();
        }
        request.search.outOfReach = OutOfReach::MostConfident;
        return advise(person, context, safeguards, request, {stop});
    };
    const auto cheapest = search(Method::CrIndividual);
    ICR_TRY(cheapest);
    BothPlans plans{cheapest->search.favourable, cheapest->plans.front().recommendation};
    if (isBudget(project.aim) && plans.cheapest.plan.assured() < project.target) {
        plans.cheapest.status = Status::Unreachable;
    }
    // Advice that leaves the person rejected would look cheap beside a way to acceptance.
    const double accepted = !project.aim && plans.favourable >= project.target
                                ? 0
                                : project.accepted.value_or(project.target);
    const bool isShutOut =
        plans.cheapest.status == Status::Unreachable && accepted >= project.target;
    if (!isShutOut && checkActionable(context, Method::IcrIndividual)) {
        const auto honest =
            search(Method::IcrIndividual, accepted > 0 ? std::optional(accepted) : std::nullopt);
        ICR_TRY(honest);
        plans.honest = honest->plans.front().recommendation;
    }
    if (plans.hasBoth() && !versions.empty()) {
        auto forecast = Forecast::of(context, person);
        ICR_TRY(forecast);
        const auto first = forecast->acceptanceBy(plans.cheapest.plan.action, versions);
        ICR_TRY(first);
        const auto second = forecast->acceptanceBy(plans.honest->plan.action, versions);
        ICR_TRY(second);
        plans.cheapestByVersions = first->value;
        plans.honestByVersions = second->value;
    }
    return plans;
}

void countWays(GamingAudit& audit, std::span<const BothPlans> all, double target)
{
    std::map<NodeId, GamingAudit::Route> routes;
    for (const BothPlans& plans : all) {
        audit.advised += plans.honest && plans.honest->status == Status::Found ? 1 : 0;
        audit.already += plans.honest && plans.honest->status == Status::Already ? 1 : 0;
        if (plans.cheapest.status != Status::Found) {
            continue;
        }
        const Plan& plan = plans.cheapest.plan;
        const std::size_t games = gamesClassifier(plan, plans.favourable, target) ? 1 : 0;
        ++audit.withWay;
        audit.gaming += games;
        for (const Change& change : plan.action) {
            GamingAudit::Route& route =
                routes.try_emplace(change.node, GamingAudit::Route{change.node}).first->second;
            ++route.plans;
            route.gaming += games;
        }
    }
    for (const auto& [feature, route] : routes) {
        audit.routes.push_back(route);
    }
    std::ranges::stable_sort(audit.routes, std::greater(), [](const GamingAudit::Route& route) {
        return std::pair(route.gaming, route.plans);
    });
}

/// Of the normal distribution, for a 95% interval.
constexpr double criticalValue = 1.959963984540054;

/// Returns the mean. One value says nothing of the spread.
double meanOfChances(std::vector<double> values, Interval& interval)
{
    const auto count = static_cast<double>(values.size());
    const Summary summary = summarize(std::move(values));
    const double reach = count > 1 ? criticalValue * summary.deviation / std::sqrt(count) : 1;
    interval = {std::max(summary.mean - reach, 0.0), std::min(summary.mean + reach, 1.0)};
    return summary.mean;
}

void compareAdvice(GamingAudit& audit, std::vector<BothPlans> all, bool hasVersions)
{
    std::erase_if(all, std::not_fn(&BothPlans::hasBoth));
    audit.compared = all.size();
    if (all.empty()) {
        return;
    }
    const auto each = [&](const auto& valueOf) {
        std::vector<double> values(all.size());
        std::ranges::transform(all, values.begin(), valueOf);
        return values;
    };
    audit.favourableBefore = meanOfChances(each(&BothPlans::favourable), audit.beforeInterval);
    for (const bool honest : {false, true}) {
        GamingAudit::Advice& advice = honest ? audit.honest : audit.cheapest;
        const auto planOf = [honest](const BothPlans& plans) -> const Plan& {
            return honest ? plans.honest->plan : plans.cheapest.plan;
        };
        advice.improvement =
            meanOfChances(each([&](const BothPlans& own) { return planOf(own).improvement.value; }),
                          advice.improvementInterval);
        advice.acceptance =
            meanOfChances(each([&](const BothPlans& own) { return planOf(own).acceptance.value; }),
                          advice.acceptanceInterval);
        if (hasVersions) {
            advice.acceptanceByVersions = summarize(each(honest ? &BothPlans::honestByVersions
                                                                : &BothPlans::cheapestByVersions))
                                              .mean;
        }
        std::vector<double> costs = each([&](const BothPlans& own) { return planOf(own).cost; });
        std::ranges::sort(costs);
        advice.medianCost = std::midpoint(costs[(costs.size() - 1) / 2], costs[costs.size() / 2]);
        // The number of costs below the median is binomial.
        const auto count = static_cast<double>(costs.size());
        const auto beyond = static_cast<std::size_t>(
            std::max(0.0, (count - 1 - criticalValue * std::sqrt(count)) / 2));
        advice.costInterval = {costs[beyond], costs[costs.size() - 1 - beyond]};
    }
}

Result<ClassifierQuality> standInQuality(const Scenario& scenario,
                                         const ClassifierSettings& settings, std::size_t rejected,
                                         const std::stop_token& stop)
{
    const Model& model = scenario.context.model;
    const auto classifier =
        train(model, scenario.training, settings, scenario.context.seed, stop, scenario.weighting);
    ICR_TRY(classifier);
    std::vector<ScoredOutcome> rows;
    rows.reserve(scenario.heldOut.size());
    for (const Person& person : scenario.heldOut) {
        rows.push_back({(*classifier)->scoreOf(person.values), person.values[model.outcome()] == 1,
                        person.weight});
    }
    std::ranges::sort(rows, {}, &ScoredOutcome::score);
    double below = 0;
    const auto first = std::ranges::find_if(rows, [&](const ScoredOutcome& row) {
        return (below += row.weight) - row.weight / 2 > static_cast<double>(rejected);
    });
    const double threshold = first != rows.end() ? first->score : Domain::unbounded;
    return measureQuality(std::move(rows), threshold);
}

/// Of the kind that ranks the people best from all variables.
std::optional<GamingAudit::StandIns> compareStandIns(const Scenario& scenario, std::size_t rejected,
                                                     const std::stop_token& stop)
{
    std::optional<GamingAudit::StandIns> best;
    for (const ClassifierKind kind : {ClassifierKind::Logistic, ClassifierKind::Boosted}) {
        const auto onAll =
            standInQuality(scenario, {.kind = kind, .invariant = true}, rejected, stop);
        const auto onCauses = standInQuality(
            scenario, {.kind = kind, .causesOnly = true, .invariant = true}, rejected, stop);
        if (onAll && onCauses && (!best || onAll->auc > best->onAll.auc)) {
            best = {kind, *onAll, *onCauses};
        }
    }
    return best;
}

Diagnostic remark(std::string_view sentence)
{
    return {.code = DiagnosticCode::Remark, .texts = {std::string(sentence)}};
}

std::vector<Diagnostic> caveatsOf(const Project& project, const Model& model,
                                  const FitControl& control)
{
    std::vector<Diagnostic> caveats{
        remark(assumptionsOf(Method::IcrIndividual)),
        remark("What is cheapest depends on the project's costs and rules.")};
    if (project.table) {
        caveats.push_back(remark(describeBasis(project)));
        caveats.push_back(remark("Outcomes after a plan are simulated under the fitted model."));
        if (const auto tests = testIndependences(project, model, {control.threads, control.stop});
            tests && tests->rejectedCount() > 0) {
            caveats.push_back(remark(verdictOf(*tests)));
        }
    }
    if (project.table && project.classifier.kind == ClassifierKind::Imported) {
        caveats.push_back(
            remark("If the model was trained on these people, its accuracy here is too high."));
    }
    std::ranges::move(notesOnInputs(project, model), std::back_inserter(caveats));
    // The usual notice of a fitted project only repeats the assumptions.
    if (!project.notice.empty() && project.notice != fittedNotice) {
        caveats.push_back(remark(project.notice));
    }
    return caveats;
}

} // namespace

Result<GamingAudit> auditGaming(const Project& project, const Scenario& scenario,
                                std::size_t mostPeople, const FitControl& control,
                                std::span<const Person> others)
{
    const Context& context = scenario.context;
    ICR_TRY(checkActionable(context, Method::CrIndividual));
    if (std::ranges::none_of(context.model.features(), [&](NodeId node) {
            return context.model.role(node) == CausalRole::Cause;
        })) {
        return fail("the graph gives {} no causes, so every change would count as gaming; draw its "
                    "arrows, or have them suggested",
                    quote(project.outcome));
    }
    const Scenario separate{.context = context, .heldOut = {others.begin(), others.end()}};
    const Scenario& audited = others.empty() ? scenario : separate;
    const std::vector<Person> people = chooseRejected(audited, mostPeople, project.seed);
    if (people.empty()) {
        return fail("the classifier rejects none of the {} {}people at the threshold {:.3g}, so "
                    "there is nothing to audit",
                    audited.heldOutCount(), others.empty() ? "held-out " : "", context.threshold);
    }
    GamingAudit audit{.heldOut = scenario.heldOutCount(),
                      .people = audited.heldOutCount(),
                      .rejected = audited.rejectedCount(),
                      .quality = scenario.quality};
    const auto versions =
        refit(scenario, project.classifier, isTrained(project.classifier.kind) ? 0 : 1);
    const auto safeguards =
        safeguardsOfCriterion(project, scenario, {control.threads, control.stop});
    ICR_TRY(safeguards);
    std::vector<Result<BothPlans>> results(people.size(), failAsCancelled());
    forEachCounted(people.size(), control, [&](std::size_t at) {
        if (!control.stop.stop_requested()) {
            results[at] =
                planBoth(project, context, *safeguards, people[at].values, versions, control.stop);
        }
    });
    audit.standIns = compareStandIns(scenario, scenario.rejectedCount(), control.stop);
    audit.caveats = caveatsOf(project, context.model, control);
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    std::vector<BothPlans> all;
    for (std::size_t at = 0; at < people.size(); ++at) {
        if (results[at]) {
            const Recommendation& cheapest = all.emplace_back(*results[at]).cheapest;
            const bool stuck = cheapest.status == Status::Unreachable;
            audit.cases.push_back(
                {people[at].values, !stuck, stuck && cheapest.proof.kind == Proof::Kind::Complete});
        }
    }
    if (const auto failed = std::ranges::find_if(results, std::logical_not());
        failed != results.end()) {
        if (all.empty()) {
            return fail(failed->error());
        }
        audit.caveats.push_back(remark(
            fmt::format("{} people could not be advised and are left out, such as for this: {}.",
                        results.size() - all.size(), failed->error().message)));
    }
    countWays(audit, all, project.target);
    compareAdvice(audit, std::move(all), !versions.empty());
    return audit;
}

Interval intervalOfShare(double share, std::size_t people)
{
    const double pull =
        criticalValue * criticalValue / static_cast<double>(std::max<std::size_t>(people, 1));
    const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4);
    return {std::max(0.0, (share + pull / 2 - reach) / (1 + pull)),
            std::min(1.0, (share + pull / 2 + reach) / (1 + pull))};
}

std::vector<StuckGroup> stuckByGroup(const GamingAudit& audit, const Model& model, NodeId variable)
{
    std::vector<GamingAudit::Case> cases = audit.cases;
    const auto valueOf = [variable](const GamingAudit::Case& own) { return own.person[variable]; };
    std::ranges::stable_sort(cases, isLowerNumber, valueOf);
    std::vector<double> values(cases.size());
    std::ranges::transform(cases, values.begin(), valueOf);
    std::vector<StuckGroup> groups;
    for (const auto& [name, start, count] :
         groupValues(model, variable, values, defaultAuditBins)) {
        const auto stuck = std::ranges::count(std::span(cases).subspan(start, count), false,
                                              &GamingAudit::Case::hasWay);
        groups.push_back({name, values[start], count, static_cast<std::size_t>(stuck)});
    }
    return groups;
}

NodeId usualGroup(const Project& project, const Model& model)
{
    std::vector<NodeId> candidates = unchangeableVariables(project);
    std::erase(candidates, model.outcome());
    std::ranges::copy_if(model.features(), std::back_inserter(candidates), [&](NodeId node) {
        return project.variables[indexOf(node)].rule.change == Permission::Locked;
    });
    return candidates.empty() ? model.features().front() : candidates.front();
}

} // namespace icr
