#include "core/advice/Safeguards.h"

#include "core/model/LinkedValues.h"
#include "core/trust/Support.h"

namespace icr {

namespace {

std::vector<StepGain> stepGainsOf(const Plan& plan, Forecast& own, RefitForecasts& others)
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

} // namespace

Safeguards quickSafeguards(const Project& project, const Scenario& scenario)
{
    return {.support = project.table ? std::make_shared<const Support>(scenario) : nullptr};
}

Safeguards makeSafeguards(const Project& project, const Scenario& scenario,
                          std::optional<std::size_t> refits, const FitControl& control)
{
    const Context& context = scenario.context;
    Safeguards safeguards = quickSafeguards(project, scenario);
    if (auto faults = findFaults(project, context.model, {control.threads, control.stop})) {
        safeguards.faults = std::make_shared<const ModelFaults>(*std::move(faults));
    }
    if (refits != 0U && canRefit(project, context.model)) {
        if (auto made = refits ? refitModel(project, context, control, *refits)
                               : drawModels(project, context, control)) {
            safeguards.refits = std::make_shared<const ModelRefits>(*std::move(made));
        } else {
            safeguards.refitFailure = made.error();
        }
    }
    return safeguards;
}

Result<std::vector<PlanTrust>> trustIn(std::span<const Plan> plans, Method method,
                                       const Values& person, const Context& context,
                                       const Safeguards& safeguards)
{
    if (!safeguards.refits && !safeguards.support && !safeguards.faults) {
        return std::vector<PlanTrust>(plans.size());
    }
    auto own = Forecast::of(context, person);
    ICR_TRY(own);
    std::optional<RefitForecasts> others;
    if (safeguards.refits) {
        others.emplace(*safeguards.refits, person);
    }
    std::vector<PlanTrust> all;
    for (const Plan& plan : plans) {
        PlanTrust& trust = all.emplace_back();
        if (safeguards.support) {
            trust.extrapolation = safeguards.support->warning(*own, plan.action);
        }
        if (safeguards.faults) {
            trust.doubts = doubtsAbout(plan.action, *safeguards.faults, context.model);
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
            trust.doubts.insert(trust.doubts.begin(), *doubt);
        }
    }
    return all;
}

std::optional<std::string> missingIntervals(const Safeguards& safeguards)
{
    if (!safeguards.refitFailure) {
        return std::nullopt;
    }
    return "there are no intervals: " + safeguards.refitFailure->message;
}

} // namespace icr
