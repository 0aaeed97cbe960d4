#include "ui/person/session/PlanWork.h"

#include "core/advice/FarPeople.h"
#include "core/advice/Reasons.h"
#include "core/recourse/confidence/Forecast.h"

namespace icr::ui {
namespace {

Result<void> showAction(const ChosenAction& chosen, ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    shown.source = chosen.source;
    return appraise(person.context(), person.values, chosen.action, shown.method, chosen.confidence)
        .map([&](Appraisal appraisal) { shown.appraisal = std::move(appraisal); });
}

void showTrust(const PlanTrust& trust, std::vector<Diagnostic> ofSearch, ShownPlan& shown)
{
    shown.trust = trust;
    shown.intervals = trust.intervals;
    shown.steps = trust.steps;
    shown.diagnostics = std::move(ofSearch);
    std::ranges::copy(trust.diagnostics(), std::back_inserter(shown.diagnostics));
    std::ranges::stable_sort(shown.diagnostics, {}, &Diagnostic::code);
}

Result<void> showChosen(const PlanRequest& request, const ChosenAction& chosen, ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    ICR_TRY(showAction(chosen, shown));
    const auto trust = trustIn({&shown.plan(), 1}, shown.method, person.values, person.context(),
                               *request.safeguards);
    ICR_TRY(trust);
    const Recourse* search = request.run.recourse();
    std::vector<Diagnostic> ofSearch =
        search != nullptr ? search->diagnostics : std::vector<Diagnostic>();
    if (auto missing = missingIntervals(*request.safeguards)) {
        ofSearch.push_back(*std::move(missing));
    }
    showTrust(trust->front(), std::move(ofSearch), shown);
    return {};
}

Result<void> showAdvice(const PlanRequest& request, ShownPlan& shown, const std::stop_token& stop)
{
    const PersonCase& person = *shown.person;
    AdviceRequest asked = request.question.request();
    asked.search.wholeFront = !request.question.isExpected();
    const auto advice = advise(person.values, person.context(), *request.safeguards, asked,
                               {.stop = stop, .earlier = request.run.recourse()});
    ICR_TRY(advice);
    const auto& [best, trust] = advice->plans.front();
    shown.status = best.status;
    shown.proof = best.proof;
    shown.furthest = best.furthest;
    if (request.question.aim && shown.method != Method::Ce) {
        shown.target = std::clamp(best.target, 0.001, 1 - 1e-9);
    }
    for (const Plan& plan : asked.search.wholeFront ? advice->search.front : std::vector<Plan>()) {
        shown.assuredFront.push_back({plan.cost, plan.assured()});
    }
    showTrust(trust, advice->search.diagnostics, shown);
    ICR_TRY(showAction({best.plan.action, PlanSource::Recommended, best.plan.confidence}, shown));
    shown.appraisal.plan = best.plan;
    shown.slack = slackOf(best.plan.action, shown.method, person.context(), person.values);
    return {};
}

} // namespace

bool canAdvise(const Question& question, const MethodRun& run)
{
    return run.recommendation(question.method, question.target, question.aim) &&
           question.canBeAsked() && (question.isExpected() || !run.wasCancelled());
}

Result<Recommendation> recommend(const Question& question, const MethodRun& run,
                                 const std::stop_token& stop)
{
    const auto criterion = question.criterion();
    ICR_TRY(criterion);
    return findRecourse(question.person->context(), question.person->values,
                        question.request().search, {.stop = stop, .earlier = run.recourse()},
                        *criterion)
        .map([](const Recourse& found) { return found.recommendations.front(); });
}

double targetOf(const Question& question, const MethodRun& run)
{
    const auto best = question.aim && question.method != Method::Ce
                          ? run.recommendation(question.method, question.target, question.aim)
                          : std::nullopt;
    return best ? std::clamp(best->target, 0.001, 1 - 1e-9) : question.target;
}

double acceptedAndWell(const PersonCase& person, const Plan& plan)
{
    const double most = std::min(plan.acceptance.value, plan.improvement.value);
    const double least = std::max(0.0, plan.acceptance.value + plan.improvement.value - 1);
    if (most - least < 0.001) {
        return most;
    }
    const auto both =
        Forecast::of(person.context(), person.values).and_then([&](Forecast forecast) {
            return forecast.acceptedAndFavourable(plan.action);
        });
    return std::clamp(both.value_or(Estimate()).value, least, most);
}

Result<ShownPlan> workOutPlan(const PlanRequest& request, const std::stop_token& stop)
{
    const PersonCase& person = *request.question.person;
    if (person.project->table) {
        ICR_TRY(checkWithinTable(person.values, person.context()));
    }
    ShownPlan shown{request.question.person, request.question.method,
                    targetOf(request.question, request.run), request.question};
    // Doing nothing stands in for a plan that is not there yet.
    ICR_TRY(!request.chosen && (request.needsNoRun || canAdvise(request.question, request.run))
                ? showAdvice(request, shown, stop)
                : showChosen(request,
                             request.chosen.value_or(ChosenAction{.source = PlanSource::Pending}),
                             shown));
    shown.acceptedAndWell = acceptedAndWell(person, shown.plan());
    return shown;
}

} // namespace icr::ui
