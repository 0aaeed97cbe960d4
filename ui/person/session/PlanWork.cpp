#include "ui/person/session/PlanWork.h"

#include "core/advice/FarPeople.h"
#include "core/recourse/ActionSpace.h"
#include "core/trust/Cautious.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

bool canAdvise(const PlanRequest& request)
{
    const auto& [person, method, target, aim] = request.question;
    const bool cautious = request.caution != Caution::Off && aimsAtImprovement(method) &&
                          canRefit(*person->project, person->model());
    return request.run.recommendation(method, target, aim) &&
           !(cautious && (request.isRefitting || request.run.wasCancelled()));
}

Result<void> showAction(const ChosenAction& chosen, ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    shown.source = chosen.source;
    return appraise(person.context(), person.values, chosen.action, shown.method, chosen.confidence)
        .map([&](Appraisal appraisal) { shown.appraisal = std::move(appraisal); });
}

void addWarnings(const std::vector<std::string>& warnings, ShownPlan& shown)
{
    for (const std::string& warning : warnings) {
        shown.warnings << sentence({shown.person->words().inText(warning).toStdString()});
    }
}

Result<void> showChosen(const PlanRequest& request, const ChosenAction& chosen, ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    ICR_TRY(showAction(chosen, shown));
    const auto trust = trustIn({&shown.plan(), 1}, shown.method, person.values, person.context(),
                               request.safeguards);
    ICR_TRY(trust);
    shown.intervals = trust->front().intervals;
    shown.doubts = trust->front().doubts;
    shown.steps = trust->front().steps;
    if (const Recourse* search = request.run.recourse()) {
        addWarnings(search->warnings, shown);
    }
    if (const auto& warning = trust->front().extrapolation) {
        addWarnings({*warning}, shown);
    }
    return {};
}

Result<void> showAdvice(const PlanRequest& request, ShownPlan& shown, const std::stop_token& stop)
{
    const PersonCase& person = *shown.person;
    const Recourse& search = *request.run.recourse();
    const auto advice = advise(person.values, person.context(), request.safeguards,
                               {request.question.options(), request.caution, &search, stop});
    ICR_TRY(advice);
    const auto& [best, trust] = advice->plans.front();
    shown.status = best.status;
    shown.proof = best.proof;
    shown.target = request.question.aim && shown.method != Method::Ce
                       ? std::clamp(best.target, 0.001, 1 - 1e-9)
                       : shown.target;
    if (best.status == Status::Unreachable && !shown.hasBudget() && !advice->cautious &&
        aimsAtImprovement(shown.method) && !search.front.empty()) {
        if (const Plan& bend = bestValueOn(search.front);
            isCheaper(bend.cost, best.plan.cost) && &bend != &search.front.back()) {
            shown.furthest = best.plan;
            return showChosen(request, {bend.action, PlanSource::BestValue, bend.confidence},
                              shown);
        }
    }
    shown.intervals = trust.intervals;
    shown.doubts = trust.doubts;
    shown.steps = trust.steps;
    if (advice->cautious) {
        std::vector<Plan> plans = search.front;
        plans.push_back(best.plan);
        shown.refits = request.safeguards.refits;
        shown.cautiousFront =
            cautiousFront(*shown.refits, person.values, shown.method, std::move(plans));
    }
    addWarnings(advice->warnings, shown);
    const PlanSource source = advice->cautious ? PlanSource::Cautious
                              : best.target == search.recommendations.front().target
                                  ? PlanSource::Search
                                  : PlanSource::Front;
    return showAction({best.plan.action, source, best.plan.confidence}, shown);
}

} // namespace

double targetOf(const Question& question, const MethodRun& run)
{
    const auto best = question.aim && question.method != Method::Ce
                          ? run.recommendation(question.method, question.target, question.aim)
                          : std::nullopt;
    return best ? std::clamp(best->target, 0.001, 1 - 1e-9) : question.target;
}

Result<ShownPlan> workOutPlan(const PlanRequest& request, const std::stop_token& stop)
{
    const PersonCase& person = *request.question.person;
    ICR_TRY(checkWithinTable(person.values, *person.project, person.context()));
    ShownPlan shown{request.question.person, request.question.method,
                    targetOf(request.question, request.run), request.question};
    if (const auto warning = missingIntervals(request.safeguards)) {
        addWarnings({*warning}, shown);
    }
    // Doing nothing stands in for a plan that is not there yet.
    ICR_TRY(!request.chosen && canAdvise(request)
                ? showAdvice(request, shown, stop)
                : showChosen(request,
                             request.chosen.value_or(ChosenAction{.source = PlanSource::Pending}),
                             shown));
    return shown;
}

} // namespace icr::ui
