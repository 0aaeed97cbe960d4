#include "ui/person/session/PlanWork.h"

#include "core/recourse/Forecast.h"
#include "core/trust/Cautious.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

/// Fills in the status. Doing nothing stands in for a plan that is not there yet.
Result<ChosenAction> recommendFor(const PlanRequest& request, ShownPlan& shown,
                                  const std::stop_token& stop)
{
    const PersonCase& person = *shown.person;
    std::optional<Recommendation> best = request.run.recommendation(shown.method, shown.target);
    PlanSource source =
        best && best->target == request.run.recourse()->recommendations.front().target
            ? PlanSource::Search
            : PlanSource::Front;
    if (best && request.cautious && checkCautious(shown.method) &&
        canRefit(*person.project, person.model())) {
        best.reset();
        if (request.tools.refits && !request.run.recourse()->front.empty()) {
            const auto cautious = recommendCautiously(
                person.context(), *request.tools.refits, person.values, shown.method,
                request.run.recourse()->front, shown.target, stop);
            ICR_TRY(cautious);
            best = *cautious;
            source = PlanSource::Cautious;
        }
    }
    if (!best) {
        return ChosenAction{.source = PlanSource::Pending};
    }
    shown.status = best->status;
    return ChosenAction{best->plan.action, source, best->plan.confidence};
}

} // namespace

Result<ShownPlan> workOutPlan(const PlanRequest& request, const std::stop_token& stop)
{
    ShownPlan shown{request.question.person, request.question.method, request.question.target};
    const PersonCase& person = *shown.person;
    const auto chosen = request.chosen ? *request.chosen : recommendFor(request, shown, stop);
    ICR_TRY(chosen);
    auto appraisal =
        appraise(person.context(), person.values, chosen->action, shown.method, chosen->confidence);
    ICR_TRY(appraisal);
    shown.source = chosen->source;
    shown.appraisal = *std::move(appraisal);
    if (request.tools.refits) {
        shown.intervals = RefitForecasts(*request.tools.refits, person.values)
                              .intervals(shown.plan(), shown.method);
    }
    if (request.tools.support) {
        auto forecast = Forecast::of(person.context(), person.values);
        ICR_TRY(forecast);
        const auto warning = request.tools.support->warning(*forecast, chosen->action);
        shown.extrapolation = warning ? sentence({*warning}) : QString();
    }
    return shown;
}

} // namespace icr::ui
