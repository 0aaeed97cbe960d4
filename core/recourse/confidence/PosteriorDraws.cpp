#include "core/recourse/confidence/PosteriorDraws.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace icr {
namespace {

/// The person with the gaps of the completion that lies at this share of their weights.
Values completionAt(double share, const Abduction& abduction)
{
    auto own = abduction.completions().begin();
    while ((share -= own->weight()) > 0 && own + 1 != abduction.completions().end()) {
        ++own;
    }
    Values person = abduction.person();
    for (const NodeId node : abduction.unknowns().nodes) {
        person[node] = own->completed()[node];
    }
    return person;
}

} // namespace

Interval credibleInterval(std::vector<double> draws, double estimate)
{
    std::ranges::sort(draws);
    const double rank = (1 - intervalLevel) / 2 * static_cast<double>(draws.size() + 1);
    const auto beyond = static_cast<std::size_t>(std::max(1.0, std::round(rank))) - 1;
    return {std::min(estimate, draws[beyond]),
            std::max(estimate, draws[draws.size() - 1 - beyond])};
}

PosteriorForecasts::PosteriorForecasts(const PosteriorDraws& draws, const Abduction& abduction,
                                       std::stop_token stop)
    : m_person(abduction.person()), m_stop(std::move(stop))
{
    const bool lacking = abduction.unknowns().nodes.size() > abduction.model().hidden().size();
    for (const Context& context : draws.contexts) {
        if (m_stop.stop_requested()) {
            m_forecasts.resize(draws.contexts.size());
            break;
        }
        const double turns = static_cast<double>(m_forecasts.size() + 1) * std::numbers::phi;
        auto forecast =
            lacking ? Forecast::of(context, completionAt(turns - std::floor(turns), abduction))
            : !m_forecasts.empty() && m_forecasts.front() ? m_forecasts.front()->under(context)
                                                          : Forecast::of(context, m_person);
        m_forecasts.push_back(forecast ? std::optional(*std::move(forecast)) : std::nullopt);
    }
}

std::vector<double> PosteriorForecasts::improvements(const Action& action, Scope scope)
{
    const auto known = std::ranges::find_if(
        m_latest, [&](const Latest& own) { return own.scope == scope && own.action == action; });
    if (known != m_latest.end()) {
        return known->values;
    }
    std::vector<double> values(m_forecasts.size());
    std::ranges::transform(m_forecasts, values.begin(), [&](std::optional<Forecast>& own) {
        return own && !m_stop.stop_requested()
                   ? own->improvement(action, scope, Precision::Rough).value_or(Estimate()).value
                   : 0;
    });
    if (constexpr std::size_t mostKept = 16; m_latest.size() == mostKept) {
        m_latest.erase(m_latest.begin());
    }
    m_latest.push_back({action, scope, values});
    return values;
}

Interval PosteriorForecasts::interval(const Action& action, Scope scope, double estimate)
{
    return credibleInterval(improvements(action, scope), estimate);
}

Interval PosteriorForecasts::gainInterval(const Action& action, const Action& other, Scope scope,
                                          double estimate)
{
    std::vector<double> gains = improvements(action, scope);
    std::ranges::transform(gains, improvements(other, scope), gains.begin(), std::minus());
    return credibleInterval(std::move(gains), estimate);
}

double PosteriorForecasts::chanceOfHarm(const Action& action, Scope scope)
{
    // For a subgroup, doing nothing is letting what the action reaches be drawn again.
    Action stay = scope == Scope::Subpopulation ? action : Action();
    for (Change& change : stay) {
        change.value = m_person[change.node];
    }
    std::vector<double> gains = improvements(action, scope);
    std::ranges::transform(gains, improvements(stay, scope), gains.begin(), std::minus());
    return static_cast<double>(
               std::ranges::count_if(gains, [](double gain) { return gain < -1e-9; })) /
           static_cast<double>(gains.size());
}

PlanIntervals PosteriorForecasts::intervals(const Plan& plan, Method method)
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
