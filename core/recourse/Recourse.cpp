#include "core/recourse/Recourse.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/recourse/Fronts.h"
#include "core/recourse/RecourseSearch.h"

namespace icr {
namespace {

Result<void> checkSearch(const Context& context, const RecourseOptions& options,
                         const Criterion& criterion)
{
    if (options.targets.empty()) {
        return fail("a search needs at least one target");
    }
    for (const double target : options.targets) {
        ICR_TRY(validateTarget(target));
    }
    if (options.aim) {
        ICR_TRY(validate(*options.aim));
    }
    if (criterion.draws && !aimsAtImprovement(options.method)) {
        return refuse(DiagnosticCode::CautionNeedsIcr, {}, {std::string(nameOf(options.method))});
    }
    ICR_TRY(validateAcceptance(options.accepted));
    ICR_TRY(validate(options.search));
    return checkActionable(context, options.method);
}

Context withRivalCauses(Context context, const Criterion& criterion)
{
    for (const RivalModel& rival : criterion.rivals) {
        std::ranges::copy_if(
            context.model.features(), std::back_inserter(context.rivalCauses),
            [&](NodeId node) { return rival.context->model.role(node) == CausalRole::Cause; });
    }
    return context;
}

Result<std::vector<Forecast>> forecastsOf(const Context& context, const Values& person,
                                          const Criterion& criterion)
{
    std::vector<Forecast> forecasts;
    auto own = Forecast::of(context, person);
    ICR_TRY(own);
    forecasts.push_back(*std::move(own));
    for (const RivalModel& rival : criterion.rivals) {
        auto other =
            atPlace("the graph " + quote(rival.name), Forecast::of(*rival.context, person));
        ICR_TRY(other);
        forecasts.push_back(*std::move(other));
    }
    return forecasts;
}

/// The earlier search with only these goals, if it had them all.
std::optional<Recourse> answerFrom(const Recourse& earlier, const RecourseOptions& options)
{
    Recourse answer = earlier;
    answer.recommendations.clear();
    for (std::size_t at = 0; at < (options.aim ? 1 : options.targets.size()); ++at) {
        const Recommendation* own =
            ownRecommendation(earlier, options.method, options.targets[at], options.aim);
        if (own == nullptr) {
            return std::nullopt;
        }
        answer.recommendations.push_back(*own);
    }
    return answer;
}

/// A goal that is out of reach gets a search of its own, since its plan depends on the whole front.
bool reachesGoals(const Recourse& earlier, const RecourseOptions& options)
{
    return std::ranges::all_of(options.targets, [&](double target) {
        const auto picked = recommendationFrom(earlier, options.method, target, options.aim);
        return picked && (picked->status != Status::Unreachable || isBudget(options.aim));
    });
}

/// Without the criterion's draws.
Result<Recourse> searchByEstimates(std::span<Forecast> forecasts, const RecourseOptions& options,
                                   const SearchControl& control)
{
    const Recourse* earlier = forecasts.size() == 1 ? control.earlier : nullptr;
    if (auto known = earlier != nullptr ? answerFrom(*earlier, options) : std::nullopt) {
        return *std::move(known);
    }
    if (!control.onGeneration) {
        if (auto proven =
                RecourseSearch(forecasts, nullptr, options, control.stop).byProofAlone()) {
            return *std::move(proven);
        }
    }
    return RecourseSearch(forecasts, nullptr, options, control.stop)
        .run(earlier != nullptr && reachesGoals(*earlier, options) ? earlier->front
                                                                   : std::span<const Plan>(),
             control.onGeneration);
}

Result<Recourse> searchUnder(const Criterion& criterion, std::span<Forecast> forecasts,
                             const RecourseOptions& options, const SearchControl& control)
{
    if (!criterion.draws) {
        return searchByEstimates(forecasts, options, control);
    }
    // A lower end takes a forecast for each draw, so NSGA-II runs on the estimates alone.
    RecourseOptions first = options;
    first.wholeFront = true;
    const auto estimated = searchByEstimates(forecasts, first, control);
    ICR_TRY(estimated);
    return RecourseSearch(forecasts, criterion.draws.get(), options, control.stop)
        .run(estimated->front, {});
}

} // namespace

std::string_view nameOf(Status status)
{
    return status == Status::Found     ? "found"
           : status == Status::Already ? "already"
                                       : "unreachable";
}

Result<Recourse> findRecourse(const Context& context, const Values& person,
                              const RecourseOptions& options, const SearchControl& control,
                              const Criterion& criterion)
{
    std::optional<Context> widened;
    const Context& own =
        criterion.rivals.empty() ? context : widened.emplace(withRivalCauses(context, criterion));
    ICR_TRY(checkSearch(own, options, criterion));
    auto forecasts = forecastsOf(own, person, criterion);
    ICR_TRY(forecasts);
    auto found = searchUnder(criterion, *forecasts, options, control);
    const auto meets = [&](const Recommendation& own) {
        // Short of a target, acceptance is not worth a loss of the real chance.
        const bool harms = (own.status == Status::Unreachable || isBudget(options.aim)) &&
                           own.plan.improvement.value < found->favourable - 1e-9;
        return meetsAcceptance(own.plan, options) && !(harms && asksAcceptance(options));
    };
    if (!found || std::ranges::all_of(found->recommendations, meets) ||
        std::ranges::count(found->diagnostics, DiagnosticCode::AcceptanceOutOfReach,
                           &Diagnostic::code) > 0 ||
        control.stop.stop_requested()) {
        return found;
    }
    RecourseOptions plain = options;
    plain.accepted.reset();
    found = searchUnder(criterion, *forecasts, plain, {control.stop});
    ICR_TRY(found);
    for (Recommendation& own : found->recommendations) {
        if (!meets(own)) {
            own.status = Status::Unreachable;
            own.proof = {};
        }
    }
    found->diagnostics.push_back(
        warning(DiagnosticCode::AcceptanceOutOfReach, {}, {}, {100 * *options.accepted}));
    return found;
}

} // namespace icr
