#include "core/advice/Advise.h"

#include "core/advice/FarPeople.h"
#include "core/trust/Cautious.h"

#include <algorithm>

namespace icr {
namespace {

Result<Recourse> searchFor(const Values& person, const Context& context,
                           const AdviceRequest& request, bool cautious)
{
    if (request.earlier == nullptr) {
        RecourseOptions options = request.search;
        options.wholeFront = options.wholeFront || cautious;
        return findRecourse(context, person, options, request.stop, request.onGeneration);
    }
    Recourse recourse = *request.earlier;
    recourse.recommendations.clear();
    for (const double target : request.search.targets) {
        auto known =
            recommendationFrom(*request.earlier, request.search.method, target, request.search.aim);
        if (!known) {
            return fail("the earlier search has no front to pick a plan for {} from", target);
        }
        recourse.recommendations.push_back(*std::move(known));
    }
    return recourse;
}

} // namespace

Result<void> checkCaution(Caution caution, Method method, const Safeguards& safeguards)
{
    if (caution != Caution::Required) {
        return {};
    }
    ICR_TRY(checkCautious(method));
    if (safeguards.refits) {
        return {};
    }
    return fail(safeguards.refitFailure.value_or(
        Error{"intervals come from fitting the equations again, so they need refits, and equations "
              "that were fitted from a table"}));
}

Result<PersonAdvice> advise(const Values& person, const Context& context,
                            const Safeguards& safeguards, const AdviceRequest& request)
{
    const Method method = request.search.method;
    ICR_TRY(checkCaution(request.caution, method, safeguards));
    const bool wantsCaution = request.caution != Caution::Off && aimsAtImprovement(method);
    const bool cautious = wantsCaution && safeguards.refits;

    auto search = searchFor(person, context, request, cautious);
    ICR_TRY(search);
    PersonAdvice advice{.cautious = cautious, .search = *std::move(search)};
    advice.warnings = advice.search.warnings;
    if (wantsCaution && safeguards.refitFailure) {
        advice.warnings.insert(advice.warnings.begin(),
                               "the plan is not cautious, since there are no intervals");
    }

    std::vector<Plan> plans;
    for (const Recommendation& ordinary : advice.search.recommendations) {
        const std::optional<Aim>& aim = request.search.aim;
        // A cut of the risk has come to a target, which the lower end must reach.
        const RecourseOptions options{.method = method,
                                      .targets = {std::clamp(ordinary.target, 1e-9, 1 - 1e-9)},
                                      .aim = aim && aim->kind == Aim::Kind::Budget ? aim
                                                                                   : std::nullopt};
        auto chosen = cautious ? recommendCautiously(context, *safeguards.refits, person, options,
                                                     advice.search.front, request.stop)
                               : ordinary;
        ICR_TRY(chosen);
        plans.push_back(chosen->plan);
        advice.plans.push_back({*std::move(chosen)});
    }
    const auto trust = trustIn(plans, method, person, context, safeguards);
    ICR_TRY(trust);
    for (std::size_t at = 0; at < plans.size(); ++at) {
        advice.plans[at].trust = (*trust)[at];
        if (const auto& warning = (*trust)[at].extrapolation) {
            advice.warnings.push_back(*warning);
        }
    }
    if (request.stop.stop_requested()) {
        advice.search.stopReason = StopReason::Cancelled;
    }
    return advice;
}

Result<PersonAdvice> advise(const Values& person, const Project& project, const FitControl& control)
{
    const auto scenario = prepare(project, control.stop);
    ICR_TRY(scenario);
    ICR_TRY(checkWithinTable(person, project, scenario->context));
    const Safeguards safeguards = makeSafeguards(project, *scenario, std::nullopt, control);
    auto advice = advise(person, scenario->context, safeguards,
                         {.search = recourseOptionsOf(project),
                          .caution = cautionOf(project),
                          .stop = control.stop});
    if (const auto warning = missingIntervals(safeguards); advice && warning) {
        advice->warnings.insert(advice->warnings.begin(), *warning);
    }
    return advice;
}

} // namespace icr
