#include "core/trust/Cautious.h"

#include "core/recourse/ConfidenceSource.h"
#include <algorithm>

namespace icr {
namespace {

/// The lower end of the interval of improvement.
class LowerEnd final : public ConfidenceSource {
public:
    LowerEnd(Forecast& own, const ModelRefits& refits, Method method)
        : m_own(own), m_refits(refits, own.person()), m_scope(scopeOfImprovement(method))
    {
    }

    /// The interval that the user sees lies around the confirmed estimate, so that one is final.
    Result<Estimate> estimate(const Action& action, Precision precision) override
    {
        const bool final = precision != Precision::Search;
        const auto centre =
            m_own.improvement(action, m_scope, final ? Precision::Confirm : precision);
        ICR_TRY(centre);
        return Estimate{m_refits.interval(action, m_scope, centre->value).low, 0,
                        final || centre->exact};
    }

    std::size_t work() const override { return m_own.work() * workPerEstimate; }
    double negligibleGain() const override { return 1e-4; }

private:
    /// Less than the number of refits, which gives a cautious search a larger budget.
    static constexpr std::size_t workPerEstimate = 15;

    Forecast& m_own;
    RefitForecasts m_refits;
    Scope m_scope;
};

} // namespace

Result<void> checkCautious(Method method)
{
    if (!aimsAtImprovement(method)) {
        return fail("a cautious search asks the interval of improvement to reach the target, so it "
                    "needs icr-ind or icr-sub, not {}",
                    nameOf(method));
    }
    return {};
}

Result<Recommendation> recommendCautiously(const Context& context, const ModelRefits& refits,
                                           const Values& person, Method method,
                                           std::span<const Plan> front, double target,
                                           const std::stop_token& stop)
{
    return recommendCautiously(context, refits, person, {method, {target}}, front, stop);
}

Result<Recommendation> recommendCautiously(const Context& context, const ModelRefits& refits,
                                           const Values& person, const RecourseOptions& options,
                                           std::span<const Plan> front, const std::stop_token& stop)
{
    const Method method = options.method;
    ICR_TRY(checkCautious(method));
    auto own = Forecast::of(context, person);
    ICR_TRY(own);
    LowerEnd lowerEnd(*own, refits, method);
    const auto found = searchWith(lowerEnd, *own, options, front, stop);
    ICR_TRY(found);
    const Recommendation& best = found->recommendations.front();
    auto plan = own->assess(best.plan.action, method);
    ICR_TRY(plan);
    return Recommendation{best.target, best.status, *std::move(plan), best.exhaustive};
}

std::vector<TradeOff> cautiousFront(const ModelRefits& refits, const Values& person, Method method,
                                    std::vector<Plan> plans)
{
    std::ranges::stable_sort(plans, {}, &Plan::cost);
    RefitForecasts forecasts(refits, person);
    std::vector<TradeOff> front;
    for (const Plan& plan : plans) {
        const double low =
            forecasts.interval(plan.action, scopeOfImprovement(method), plan.confidence.value).low;
        if (front.empty() || low > front.back().confidence) {
            front.push_back({plan.cost, low});
        }
    }
    return front;
}

Result<Recourse> findCautiousRecourse(const Context& context, const ModelRefits& refits,
                                      const Values& person, RecourseOptions options,
                                      const std::stop_token& stop,
                                      const std::function<void(SearchProgress)>& onGeneration)
{
    ICR_TRY(checkCautious(options.method));
    const bool frontWanted = std::exchange(options.wholeFront, true);
    auto recourse = findRecourse(context, person, options, stop, onGeneration);
    ICR_TRY(recourse);
    for (Recommendation& recommendation : recourse->recommendations) {
        auto cautious = recommendCautiously(context, refits, person, options.method,
                                            recourse->front, recommendation.target, stop);
        ICR_TRY(cautious);
        recommendation = *std::move(cautious);
    }
    if (stop.stop_requested()) {
        recourse->stopReason = StopReason::Cancelled;
    }
    if (!frontWanted) {
        recourse->front.clear();
    }
    return recourse;
}

} // namespace icr
