#include "core/advice/Advise.h"

#include "core/advice/FarPeople.h"
#include "core/base/DiagnosticWords.h"
#include "core/project/document/OtherModels.h"
#include "core/project/editing/RivalGraphs.h"

namespace icr {

AdviceRequest requestOf(const Project& project, const Model& model, std::optional<Method> method)
{
    const Method own = method.value_or(project.method);
    return {.search = {.method = own,
                       .targets = {project.target},
                       .search = project.search,
                       .aim = project.aim,
                       .outOfReach = OutOfReach::BestValue,
                       .accepted = project.accepted == 0 ? std::nullopt : project.accepted},
            .cautious = project.cautious && aimsAtImprovement(own) && hasPosterior(project, model),
            .robust = project.robust && !rivalNames(project).empty()};
}

std::optional<double> acceptanceWanted(const Project& project)
{
    const double chance =
        project.accepted.value_or(isTrained(project.classifier.kind) ? 0 : usualAcceptance);
    return chance > 0 ? std::optional(chance) : std::nullopt;
}

Result<Criterion> criterionOf(const AdviceRequest& request, const Safeguards& safeguards)
{
    Criterion criterion;
    if (request.cautious) {
        if (!safeguards.draws) {
            return failAt("a cautious search needs intervals", safeguards.draws.error());
        }
        criterion.draws = *safeguards.draws;
        if (!criterion.draws) {
            return refuse(DiagnosticCode::NoPosterior);
        }
    }
    if (request.robust) {
        ICR_TRY(safeguards.rivals);
        criterion.rivals = *safeguards.rivals;
        if (criterion.rivals.empty()) {
            return refuse(DiagnosticCode::NoRivalGraph);
        }
    }
    return criterion;
}

Result<PersonAdvice> advise(const Values& person, const Context& context,
                            const Safeguards& safeguards, const AdviceRequest& request,
                            const SearchControl& control)
{
    const auto criterion = criterionOf(request, safeguards);
    ICR_TRY(criterion);
    if (safeguards.support) {
        ICR_TRY(checkWithinTable(person, context));
    }
    auto search = findRecourse(context, person, request.search, control, *criterion);
    ICR_TRY(search);
    PersonAdvice advice{.search = *std::move(search)};
    if (auto missing = missingIntervals(safeguards)) {
        advice.search.diagnostics.push_back(*std::move(missing));
    }
    std::vector<Plan> plans(advice.search.recommendations.size());
    std::ranges::transform(advice.search.recommendations, plans.begin(), &Recommendation::plan);
    auto trust = trustIn(plans, request.search.method, person, context, safeguards, control.stop);
    ICR_TRY(trust);
    for (std::size_t at = 0; at < plans.size(); ++at) {
        advice.plans.push_back({advice.search.recommendations[at], std::move((*trust)[at])});
    }
    return advice;
}

Result<PersonAdvice> advise(const Values& person, const Project& project, const FitControl& control)
{
    const auto scenario = prepare(project, control.stop);
    ICR_TRY(scenario);
    return advise(person, scenario->context,
                  makeSafeguards(project, *scenario, std::nullopt, control),
                  requestOf(project, scenario->context.model), {control.stop});
}

} // namespace icr
