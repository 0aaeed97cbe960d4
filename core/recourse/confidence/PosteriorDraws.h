#pragma once

#include "core/recourse/actions/Plan.h"
#include "core/recourse/confidence/Forecast.h"
#include <map>
#include <stop_token>

namespace icr {

/// Other models that a project's table allows as well. Threads may share one.
struct PosteriorDraws {
    /// Each is the scenario's context with another model.
    std::vector<Context> contexts;
    /// Of each fitted arrow's having no effect. The members of a category share one.
    std::map<Edge, double> pValues;
};

/// The equal-tailed credible interval, widened to hold the estimate. The k-th of n sorted draws has
/// k / (n + 1) of the distribution below it, on average.
Interval credibleInterval(std::vector<double> draws, double estimate);

/// What actions would do for one person under each draw. For one thread. The draws must outlive it.
class PosteriorForecasts {
public:
    /// Each draw takes one completion of the person's gaps, so that an interval allows for what
    /// those may be. After a stop request its figures mean nothing.
    PosteriorForecasts(const PosteriorDraws& draws, const Abduction& abduction,
                       std::stop_token stop = {});

    /// `estimate` is the improvement under the project's own model. A draw that rules the person
    /// or the action out counts as no improvement.
    Interval interval(const Action& action, Scope scope, double estimate);
    PlanIntervals intervals(const Plan& plan, Method method);
    /// Of what the action gains over another. `estimate` is that gain under the project's own
    /// model.
    Interval gainInterval(const Action& action, const Action& other, Scope scope, double estimate);
    /// The share of the draws under which the action is worse than doing nothing.
    double chanceOfHarm(const Action& action, Scope scope);

private:
    std::vector<double> improvements(const Action& action, Scope scope);

    /// A plan is set against each of its parts in turn.
    struct Latest {
        Action action;
        Scope scope;
        std::vector<double> values;
    };

    std::vector<Latest> m_latest;
    Values m_person;
    std::stop_token m_stop;
    std::vector<std::optional<Forecast>> m_forecasts;
};

constexpr Scope scopeOfImprovement(Method method)
{
    return method == Method::IcrSubpopulation ? Scope::Subpopulation : Scope::Individual;
}

} // namespace icr
