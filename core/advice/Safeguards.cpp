#include "core/advice/Safeguards.h"

#include "core/advice/Measuring.h"
#include "core/base/DiagnosticWords.h"
#include "core/checks/ModelFaults.h"
#include "core/model/LinkedValues.h"
#include "core/project/document/OtherModels.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/recourse/confidence/Constraints.h"
#include "core/recourse/confidence/PosteriorDraws.h"
#include "core/recourse/confidence/StepEvidence.h"
#include "core/recourse/confidence/Support.h"
#include "core/sensitivity/OtherGraphs.h"

namespace icr {

namespace {

std::vector<StepGain> stepGainsOf(const Plan& plan, Forecast& own, PosteriorForecasts& others)
{
    std::vector<StepGain> steps;
    const Model& model = own.context().model;
    for (const Change& change : stepsOf(model, plan.action)) {
        const Action rest = withoutStep(model, plan.action, change.node);
        const double gain = plan.improvement.value -
                            own.improvement(rest, Scope::Individual).value_or(Estimate()).value;
        steps.push_back(
            {change.node, gain, others.gainInterval(plan.action, rest, Scope::Individual, gain)});
    }
    return steps;
}

Result<std::shared_ptr<const PosteriorDraws>> drawsOf(const Project& project,
                                                      const Context& context, std::size_t count,
                                                      const FitControl& control)
{
    if (count == 0 || !hasPosterior(project, context.model)) {
        return nullptr;
    }
    if (context.evidence && count == posteriorDrawCount) {
        return context.evidence->posterior();
    }
    return drawPosterior(project, context, control.threads, control.stop, count)
        .map([](PosteriorDraws drawn) {
            return std::make_shared<const PosteriorDraws>(std::move(drawn));
        });
}

std::shared_ptr<const Context> mendedModel(const Project& project, const Context& context,
                                           const ModelFaults& faults, const std::stop_token& stop)
{
    CausalGraph graph = context.model.graph();
    for (const IndependenceTest& test : faults.rejected) {
        std::ignore = graph.addEdge({test.first, test.second});
    }
    // No other equation has a part in a promise.
    const NodeId outcome = context.model.outcome();
    const NodeSet before = graph.ancestors(outcome);
    NewCauses causes;
    for (const IndependenceTest& test : faults.rejected) {
        if (test.second != outcome && !before[test.second] &&
            !graph.hasEdge({outcome, test.second})) {
            continue;
        }
        const ProjectVariable& effect = project.variables[indexOf(test.second)];
        const std::vector<VariableId> parents = parentsOf(project, effect);
        causes.try_emplace(effect.id, parents.begin(), parents.end())
            .first->second.insert(project.variables[indexOf(test.first)].id);
    }
    return causes.empty() ? nullptr
                          : OtherGraphs().rewired(project, context, causes, stop).value_or(nullptr);
}

/// None unless the missing arrows would move the plan's promise by enough to matter.
std::optional<Diagnostic> doubtGraph(const Plan& plan, Method method, Forecast& own,
                                     const Safeguards& safeguards)
{
    constexpr double leastMove = 0.02;
    const Scope scope = scopeOfImprovement(method);
    const double promised =
        scope == Scope::Individual ? plan.improvement.value : plan.confidence.value;
    const auto mended =
        safeguards.mended && !plan.action.empty()
            ? improvementUnder(*safeguards.mended, {own.person(), plan.action, scope})
            : std::nullopt;
    if (!mended || std::abs(*mended - promised) < leastMove) {
        return std::nullopt;
    }
    const Model& model = own.context().model;
    const IndependenceTest& clearest = safeguards.faults->rejected.front();
    return warning(DiagnosticCode::RejectedGraph,
                   {model.name(clearest.first), model.name(clearest.second)}, {},
                   {*mended, promised, static_cast<double>(safeguards.faults->rejected.size())});
}

Result<std::vector<RivalModel>> rivalsOf(const Project& project, const Context& context,
                                         const std::stop_token& stop)
{
    std::vector<RivalModel> rivals;
    if (!project.robust) {
        return rivals;
    }
    for (const std::string& name : rivalNames(project)) {
        const auto rival = OtherGraphs().rival(project, context, name, stop);
        ICR_TRY(rival);
        rivals.push_back({name, *rival});
    }
    return rivals;
}

} // namespace

Safeguards makeSafeguards(const Project& project, const Scenario& scenario,
                          std::optional<std::size_t> draws, const FitControl& control)
{
    const Context& context = scenario.context;
    Safeguards safeguards{scenario.support};
    if (auto faults = findFaults(project, context.model, {control.threads, control.stop})) {
        safeguards.faults = std::make_shared<const ModelFaults>(*std::move(faults));
        safeguards.mended = mendedModel(project, context, *safeguards.faults, control.stop);
    }
    safeguards.draws = drawsOf(project, context, draws.value_or(posteriorDrawCount), control);
    safeguards.rivals = rivalsOf(project, context, control.stop);
    return safeguards;
}

Result<Safeguards> safeguardsOfCriterion(const Project& project, const Scenario& scenario,
                                         const FitControl& control)
{
    Safeguards safeguards{.draws = drawsOf(project, scenario.context,
                                           project.cautious ? posteriorDrawCount : 0, control),
                          .rivals = rivalsOf(project, scenario.context, control.stop)};
    ICR_TRY(safeguards.draws);
    ICR_TRY(safeguards.rivals);
    return safeguards;
}

std::vector<Diagnostic> PlanTrust::diagnostics() const
{
    std::vector<Diagnostic> all(doubts.begin(), doubts.end());
    for (const std::optional<Diagnostic>& own : {extrapolation, measuring}) {
        if (own) {
            all.push_back(*own);
        }
    }
    return all;
}

Result<std::vector<PlanTrust>> trustIn(std::span<const Plan> plans, Method method,
                                       const Values& person, const Context& context,
                                       const Safeguards& safeguards, const std::stop_token& stop)
{
    const std::shared_ptr<const PosteriorDraws> draws = safeguards.draws.value_or(nullptr);
    if (stop.stop_requested() || (!draws && !safeguards.support && !safeguards.faults &&
                                  std::ranges::none_of(person, isGap))) {
        return std::vector<PlanTrust>(plans.size());
    }
    auto own = Forecast::of(context, person);
    ICR_TRY(own);
    std::optional<PosteriorForecasts> others;
    if (draws) {
        others.emplace(*draws, own->abduction(), stop);
    }
    std::vector<PlanTrust> all;
    for (const Plan& plan : plans) {
        PlanTrust& trust = all.emplace_back();
        const auto addDoubt = [&](const Diagnostic& doubt) {
            trust.doubts.push_back({doubt, describe(doubt)});
        };
        trust.measuring = worthMeasuring(*own, plan.action);
        if (const auto doubt = doubtGraph(plan, method, *own, safeguards)) {
            addDoubt(*doubt);
        }
        if (safeguards.faults) {
            std::ranges::for_each(doubtsAbout(plan.action, *safeguards.faults, context.model),
                                  addDoubt);
        }
        if (safeguards.support) {
            trust.extrapolation = safeguards.support->extrapolation(person, plan.action,
                                                                    valuesAfter(*own, plan.action));
        }
        if (!others) {
            continue;
        }
        trust.steps = stepGainsOf(plan, *own, *others);
        const std::optional<Interval> promised =
            trust.intervals.emplace(others->intervals(plan, method)).confidence;
        if (const auto doubt = promised ? doubtGain(plan.action, scopeOfImprovement(method),
                                                    *promised, *own, *others)
                                        : std::nullopt) {
            trust.doubts.insert(trust.doubts.begin(), {*doubt, describe(*doubt)});
        }
    }
    return stop.stop_requested() ? std::vector<PlanTrust>(plans.size()) : all;
}

std::optional<Diagnostic> missingIntervals(const Safeguards& safeguards)
{
    if (safeguards.draws) {
        return std::nullopt;
    }
    return warning(DiagnosticCode::NoIntervals, {}, {safeguards.draws.error().message});
}

} // namespace icr
