#include "core/doubt/RobustPlan.h"

#include "core/base/Text.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/recourse/ActionSpace.h"
#include "core/recourse/ConfidenceSource.h"
#include "core/recourse/StepEvidence.h"

#include <deque>

namespace icr {

namespace {

/// Rules that leave open the causes of any graph. The table's evidence narrows those of the
/// project's own.
Context spaceOverAll(const Context& context, std::span<const std::shared_ptr<const Context>> rivals,
                     const Values& person)
{
    Context wide = context;
    wide.evidence.reset();
    const PerNode<ActionRule> narrowed =
        context.evidence ? context.evidence->narrow(context, person) : context.rules;
    for (const NodeId node : context.model.features()) {
        if (context.model.role(node) == CausalRole::Cause) {
            wide.rules[node] = narrowed[node];
        } else if (std::ranges::none_of(rivals, [&](const auto& rival) {
                       return rival->model.role(node) == CausalRole::Cause;
                   })) {
            wide.rules[node].change = Permission::Locked;
        }
    }
    return wide;
}

} // namespace

Result<Recommendation> findRobustPlan(const Project& project, const Context& context,
                                      OtherGraphs& graphs, const Values& person,
                                      RecourseOptions options, const std::stop_token& stop)
{
    const Method method = options.method;
    if (!aimsAtImprovement(method)) {
        return fail("a robust plan aims at improvement, so it needs icr-ind or icr-sub, not {}",
                    nameOf(method));
    }
    std::vector<std::shared_ptr<const Context>> rivals;
    std::deque<Forecast> forecasts;
    for (const std::string& name : rivalNames(project)) {
        const auto rival = graphs.rival(project, context, name, stop);
        ICR_TRY(rival);
        auto forecast = Forecast::of(*rivals.emplace_back(*rival), person);
        if (!forecast) {
            return failAt("the graph " + quote(name), forecast.error());
        }
        forecasts.push_back(*std::move(forecast));
    }
    if (rivals.empty()) {
        return fail("a robust plan needs a rival graph, and the project keeps none");
    }
    const Context wide = spaceOverAll(context, rivals, person);
    ICR_TRY(
        Forecast::of(wide, person).map([&](Forecast own) { forecasts.push_back(std::move(own)); }));
    std::deque<ModelConfidence> confidences;
    std::vector<ConfidenceSource*> sources;
    sources.reserve(forecasts.size());
    for (Forecast& forecast : forecasts) {
        sources.push_back(&confidences.emplace_back(forecast, method));
    }
    WorstConfidence worst(sources);
    // This method's actions are all that the rules allow, causes or not.
    options.method = isForSubpopulation(method) ? Method::CrSubpopulation : Method::CrIndividual;
    options.wholeFront = false;
    auto found =
        checkActionable(wide, options.method)
            ? searchWith(worst, forecasts.back(), options, {}, stop).map([](const Recourse& own) {
                  return own.recommendations.front();
              })
            : worst.estimate({}, Precision::Confirm).map([&](Estimate own) {
                  return Recommendation{options.targets.front(),
                                        own.value >= options.targets.front() ? Status::Already
                                                                             : Status::Unreachable,
                                        {.confidence = own}};
              });
    ICR_TRY(found);
    return forecasts.back().assess(found->plan.action, method).map([&](Plan plan) {
        plan.confidence = found->plan.confidence;
        found->plan = std::move(plan);
        return *found;
    });
}

} // namespace icr
