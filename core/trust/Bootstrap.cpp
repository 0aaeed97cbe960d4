#include "core/trust/Bootstrap.h"

#include "core/model/Kernels.h"
#include "core/project/document/OtherModels.h"
#include "core/recourse/StepEvidence.h"

#include <mutex>
#include <numeric>

namespace icr {
namespace {

/// Larger tables are resampled m out of n, so that the time does not grow with them.
constexpr std::size_t mostRows = 5000;
/// An equation with far more rows than another is resampled on no more than these, which errs on
/// the wide side.
constexpr std::size_t mostRowsOfAny = 20'000;
constexpr std::uint64_t bootstrapStream = 0xb007;

double logit(double p)
{
    const double inside = std::clamp(p, 1e-12, 1 - 1e-12);
    return std::log(inside / (1 - inside));
}

} // namespace

bool canRefit(const Project& project, const Model& model)
{
    return !nodesToRefit(project, model).empty();
}

Result<ModelRefits> refitModel(const Project& project, const Context& context,
                               const FitControl& control, std::size_t count)
{
    if (count < fewestRefits && canRefit(project, context.model)) {
        return fail("an interval needs at least {} refits, not {}", fewestRefits, count);
    }
    const auto samplers = samplersOf(project, context.model, control.threads, control.stop);
    ICR_TRY(samplers);

    // The equation with the fewest rows decides, and the others take the same share of theirs.
    double share = 0;
    for (const EquationSampler& sampler : *samplers) {
        share = std::clamp(mostRows / static_cast<double>(sampler.usableRowCount()), share, 1.0);
    }
    std::mutex reporting;
    std::size_t done = 0;
    auto contexts =
        contextsWith(project, context, count, control.threads, control.stop, [&](std::size_t at) {
            std::vector<std::string> equations;
            for (const EquationSampler& sampler : *samplers) {
                const auto rows =
                    static_cast<std::size_t>(share * static_cast<double>(sampler.usableRowCount()));
                const Seed seed =
                    derive(derive(derive(project.seed, bootstrapStream), at), equations.size());
                equations.push_back(sampler.refit(std::min(rows, mostRowsOfAny), seed));
            }
            if (const std::scoped_lock lock(reporting); control.onProgress) {
                control.onProgress(++done, count);
            }
            return equations;
        });
    ICR_TRY(contexts);
    return ModelRefits{*std::move(contexts), std::sqrt(share)};
}

Result<ModelRefits> drawModels(const Project& project, const Context& context,
                               const FitControl& control)
{
    auto contexts = context.evidence
                        ? context.evidence->others()
                        : drawContexts(project, context, control.threads, control.stop);
    ICR_TRY(contexts);
    return ModelRefits{*std::move(contexts), 1, ModelRefits::Source::Posterior};
}

RefitForecasts::RefitForecasts(const ModelRefits& refits, const Values& person)
    : m_shrinkage(refits.shrinkage), m_source(refits.source), m_order(refits.contexts.size())
{
    std::iota(m_order.begin(), m_order.end(), std::size_t{0});
    for (const Context& context : refits.contexts) {
        auto forecast = !m_forecasts.empty() && m_forecasts.front()
                            ? m_forecasts.front()->under(context)
                            : Forecast::of(context, person);
        m_forecasts.push_back(forecast ? std::optional(*std::move(forecast)) : std::nullopt);
    }
}

double RefitForecasts::improvementUnder(std::size_t refit, const Action& action, Scope scope)
{
    if (!m_forecasts[refit]) {
        return 0;
    }
    const auto estimate = m_forecasts[refit]->improvement(action, scope, Precision::Search);
    return estimate ? estimate->value : 0;
}

std::size_t RefitForecasts::beyond() const
{
    // The k-th of n sorted draws has k / (n + 1) of the distribution below it, on average.
    const double rank = (1 - intervalLevel) / 2 * static_cast<double>(m_forecasts.size() + 1);
    return static_cast<std::size_t>(std::max(1.0, std::round(rank))) - 1;
}

Interval RefitForecasts::interval(const Action& action, Scope scope, double estimate)
{
    std::vector<double> values(m_forecasts.size());
    for (std::size_t refit = 0; refit < values.size(); ++refit) {
        values[refit] = improvementUnder(refit, action, scope);
    }
    std::ranges::sort(values);
    if (m_source == ModelRefits::Source::Posterior) {
        return {std::min(estimate, values[beyond()]),
                std::max(estimate, values[values.size() - 1 - beyond()])};
    }
    // Refits overstate what the estimate overstates, by about as much again, so their percentiles
    // hold the estimate's bias twice. The interval spans them both as they are and without that.
    const double median = logit(values[values.size() / 2]);
    const double bias = m_shrinkage * m_shrinkage * (median - logit(estimate));
    const auto end = [&](double percentile, double correction) {
        return sigmoid(logit(estimate) + bias + m_shrinkage * (logit(percentile) - median) -
                       2 * correction);
    };
    return {std::min(estimate, end(values[beyond()], std::max(bias, 0.0))),
            std::max(estimate, end(values[values.size() - 1 - beyond()], std::min(bias, 0.0)))};
}

bool RefitForecasts::reaches(const Action& action, Scope scope, double estimate, double target)
{
    std::size_t failures = 0;
    for (auto refit = m_order.begin(); refit != m_order.end() && m_shrinkage == 1; ++refit) {
        if (estimate < target || failures > beyond()) {
            return false;
        }
        if (improvementUnder(*refit, action, scope) < target) {
            std::rotate(m_order.begin(), refit, refit + 1);
            ++failures;
        }
    }
    return estimate >= target && interval(action, scope, estimate).low >= target;
}

Interval RefitForecasts::gainInterval(const Action& action, const Action& other, Scope scope,
                                      double estimate)
{
    std::vector<double> gains(m_forecasts.size());
    for (std::size_t refit = 0; refit < gains.size(); ++refit) {
        gains[refit] = std::lerp(estimate,
                                 improvementUnder(refit, action, scope) -
                                     improvementUnder(refit, other, scope),
                                 m_shrinkage);
    }
    std::ranges::sort(gains);
    return {std::min(estimate, gains[beyond()]),
            std::max(estimate, gains[gains.size() - 1 - beyond()])};
}

bool RefitForecasts::mayHarm(const Action& action, Scope scope)
{
    std::size_t harms = 0;
    for (std::size_t refit = 0; refit < m_forecasts.size() && !action.empty(); ++refit) {
        // For a subgroup, doing nothing is letting what the action reaches be drawn again.
        Action stay = scope == Scope::Subpopulation && m_forecasts[refit] ? action : Action();
        for (Change& change : stay) {
            change.value = m_forecasts[refit]->person()[change.node];
        }
        harms +=
            improvementUnder(refit, action, scope) < improvementUnder(refit, stay, scope) - 1e-9
                ? 1
                : 0;
    }
    return harms > beyond();
}

PlanIntervals RefitForecasts::intervals(const Plan& plan, Method method)
{
    PlanIntervals result{interval(plan.action, Scope::Individual, plan.improvement.value)};
    if (method == Method::IcrIndividual) {
        result.confidence = result.improvement;
    } else if (method == Method::IcrSubpopulation) {
        result.confidence = interval(plan.action, Scope::Subpopulation, plan.confidence.value);
    }
    return result;
}

} // namespace icr
