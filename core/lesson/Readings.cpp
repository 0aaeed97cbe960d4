#include "core/lesson/Readings.h"

#include "core/base/Numbers.h"
#include "core/lesson/Staging.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/sensitivity/HiddenDoubts.h"
#include "core/study/GamingAudit.h"

namespace icr {
namespace {

Result<double> studyValue(const LiveFigure& figure, const StudyReport* study)
{
    if (study == nullptr) {
        return fail("no study has been run");
    }
    const StudySettings& settings = study->results.settings;
    const ProjectSummary& summary = study->summaries.front();
    const ArmSummary* arm = findArm(summary.arms, Arm::of(*figure.method, mainTarget(settings)));
    std::optional<Spread> spread;
    if (arm != nullptr && figure.quantity != Quantity::AcceptedRetrained) {
        spread = (*arm)[figure.quantity == Quantity::Improved        ? Measure::Improved
                        : figure.quantity == Quantity::Accepted      ? Measure::Accepted
                        : figure.quantity == Quantity::AcceptedRefit ? Measure::AcceptedRefit
                                                                     : Measure::Confidence];
    } else if (arm != nullptr && !summary.retraining.empty()) {
        const auto place =
            std::ranges::find(settings.methods, *figure.method) - settings.methods.begin();
        const auto& rounds = summary.retraining[static_cast<std::size_t>(place)];
        spread = rounds.empty() ? std::nullopt : rounds.back().accepted;
    }
    if (!spread) {
        return fail("the study has no such result for {}", nameOf(*figure.method));
    }
    return spread->mean;
}

/// The improvement that the same action brings under the project without the lesson's edits.
Result<double> originalValue(const PlanOnShow& shown, const Action& action,
                             const Readings& readings)
{
    // What the lesson leaves unmeasured is hidden there, and is inferred from the person's
    // features.
    Project original = *readings.original;
    const Model& model = shown.context().model;
    for (ProjectVariable& variable : original.variables) {
        variable.latent = variable.latent || !model.graph().find(variable.definition.name);
    }
    const auto scenario = prepare(original, readings.stop);
    ICR_TRY(scenario);
    const Model& other = scenario->context.model;
    DoubtedPlan plan{Values(other.size())};
    for (const NodeId node : model.features()) {
        const std::optional<NodeId> same = other.graph().find(model.name(node));
        if (!same) {
            return fail("the project no longer has the lesson's variables");
        }
        plan.person[*same] = shown.person[node];
        if (const auto step = std::ranges::find(action, node, &Change::node);
            step != action.end()) {
            plan.action.push_back({*same, step->value});
        }
    }
    const std::optional<double> improvement = improvementUnder(scenario->context, plan);
    return improvement ? Result<double>(*improvement)
                       : fail("this person or this plan is impossible without the lesson's edits");
}

Result<double> tippingValue(const PlanOnShow& shown, const Action& action,
                            const std::stop_token& stop)
{
    const auto doubts = HiddenCauseSensitivity().doubt(
        *shown.project, shown.context(), {shown.person, action, scopeOfImprovement(shown.method)},
        shown.appraisal.favourable, {.stop = stop});
    ICR_TRY(doubts);
    return !doubts->empty() && doubts->front().tippingPoint
               ? Result<double>(roundToDigits(doubts->front().tippingPoint->onOutcome, 2))
               : fail("no hidden cause takes away half of this plan's gain");
}

Result<double> auditValue(Quantity quantity, const PlanOnShow& shown, const std::stop_token& stop)
{
    return auditGaming(*shown.project, *shown.scenario, defaultAuditedPeople, {.stop = stop})
        .map([&](const GamingAudit& audit) {
            return quantity == Quantity::Gamed
                       ? static_cast<double>(audit.gaming) / static_cast<double>(audit.cases.size())
                       : audit.honest.acceptance;
        });
}

Result<double> planValue(const LiveFigure& figure, const Plan& plan, const Readings& readings)
{
    const PlanOnShow& shown = *readings.shown;
    switch (figure.quantity) {
    case Quantity::Cost:
        return plan.cost;
    case Quantity::NonCauses:
        return static_cast<double>(std::ranges::count_if(plan.action, [&](const Change& change) {
            return shown.context().model.role(change.node) != CausalRole::Cause;
        }));
    case Quantity::Confidence:
        return plan.confidence.value;
    case Quantity::Improvement:
        return plan.improvement.value;
    case Quantity::Acceptance:
        return plan.acceptance.value;
    case Quantity::Bound:
        return acceptanceBound(plan.improvement.value, shown.context().threshold);
    case Quantity::Predictor:
        return acceptanceByPredictor(shown.context(), shown.person, plan.action);
    case Quantity::Original:
        return originalValue(shown, plan.action, readings);
    case Quantity::Refits: {
        const auto refits =
            refit(*shown.scenario, shown.project->classifier, refitsPerPerson, readings.stop);
        auto forecast = refits.empty() ? fail("no classifier could be trained again")
                                       : Forecast::of(shown.context(), shown.person);
        ICR_TRY(forecast);
        return forecast->acceptanceBy(plan.action, refits).map([](Estimate found) {
            return found.value;
        });
    }
    default:
        break;
    }
    if (figure.method || !readings.shown->intervals) {
        return fail("there is an interval only for the plan on show, in a fitted project");
    }
    const Interval interval = readings.shown->intervals->improvement;
    return figure.quantity == Quantity::Low ? interval.low : interval.high;
}

Result<double> searchValue(Quantity quantity, const Readings& readings)
{
    const PlanOnShow& shown = *readings.shown;
    const Recourse* found = readings.runs[shown.method].recourse();
    if (found == nullptr || !readings.generation) {
        return fail("there has been no search");
    }
    const std::vector<TradeOff>& front = readings.generation->front;
    switch (quantity) {
    case Quantity::Generation:
        return readings.generation->generation;
    case Quantity::Generations:
        return found->generations;
    case Quantity::Evaluations:
        return readings.generation->evaluations;
    case Quantity::Front:
        return front.size();
    case Quantity::Best:
        return findRecourse(shown.context(), shown.person, {shown.method, {shown.target}},
                            {readings.stop})
            .map([](const Recourse& best) { return best.recommendations.front().plan.cost; });
    default:
        break;
    }
    const auto cheapest = std::ranges::lower_bound(front, found->recommendations.front().target, {},
                                                   &TradeOff::confidence);
    if (cheapest == front.end()) {
        return fail("no plan of this generation reaches the target");
    }
    return cheapest->cost;
}

Result<double> personValue(const LiveFigure& figure, const Readings& readings)
{
    const PlanOnShow& shown = *readings.shown;
    const Model& model = shown.context().model;
    const auto abduction = Abduction::of(model, shown.person);
    ICR_TRY(abduction);
    switch (figure.quantity) {
    case Quantity::Score:
        return shown.appraisal.score;
    case Quantity::Threshold:
        return shown.context().threshold;
    case Quantity::Posterior:
        return shown.appraisal.favourable;
    case Quantity::Prior:
        return abduction->favourableWithout(model.graph().descendants(std::array{model.outcome()}));
    case Quantity::Target:
        return shown.target;
    case Quantity::Noise: {
        const auto node = findFeature(model, figure.variable);
        ICR_TRY(node);
        const Evidence& evidence = abduction->evidence(
            *node, shown.appraisal.favourable > 0.5 ? Outcome::Favourable : Outcome::Unfavourable);
        if (evidence.low != evidence.high) {
            return fail("the noise of \"{}\" is not one number", figure.variable);
        }
        return evidence.low;
    }
    default:
        return searchValue(figure.quantity, readings);
    }
}

Result<double> featureValue(const LiveFigure& figure, const Plan& plan, const PlanOnShow& shown)
{
    const auto node = findFeature(shown.context().model, figure.variable);
    ICR_TRY(node);
    const auto after =
        appraise(shown.context(), shown.person,
                 figure.quantity == Quantity::After ? plan.action : Action(), Method::Ce);
    ICR_TRY(after);
    return after->valueAfter(*node, shown.person);
}

} // namespace

Result<Plan> planOf(const LiveFigure& figure, const Readings& readings)
{
    if (!readings.shown) {
        return fail("no plan is on show");
    }
    if (!figure.method) {
        return readings.shown->appraisal.plan;
    }
    if (const auto best =
            readings.runs[*figure.method].recommendation(*figure.method, readings.shown->target)) {
        return best->plan;
    }
    return fail("{} has no plan", nameOf(*figure.method));
}

Result<double> valueOf(const LiveFigure& figure, const Readings& readings)
{
    if (figure.quantity >= Quantity::Improved && figure.quantity <= Quantity::Promised) {
        return studyValue(figure, readings.study.get());
    }
    const auto plan = planOf(figure, readings);
    ICR_TRY(plan);
    if (figure.quantity == Quantity::Action) {
        return gap;
    }
    if (figure.quantity >= Quantity::Tipping) {
        return figure.quantity == Quantity::Tipping
                   ? tippingValue(*readings.shown, plan->action, readings.stop)
                   : auditValue(figure.quantity, *readings.shown, readings.stop);
    }
    if (figure.quantity == Quantity::Value || figure.quantity == Quantity::After) {
        return featureValue(figure, *plan, *readings.shown);
    }
    return figure.quantity <= Quantity::Original || figure.quantity == Quantity::NonCauses
               ? planValue(figure, *plan, readings)
               : personValue(figure, readings);
}

} // namespace icr
