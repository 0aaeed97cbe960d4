#pragma once

#include "core/project/document/Project.h"
#include "core/project/fitting/FitControl.h"
#include "core/recourse/Forecast.h"

namespace icr {

inline constexpr std::size_t defaultRefitCount = 100;
inline constexpr std::size_t fewestRefits = 40;

/// How often an interval is meant to hold the true value.
inline constexpr double intervalLevel = 0.95;

/// Other models that a project's table allows as well. Threads may share one.
struct ModelRefits {
    /// Each is the scenario's context with another model.
    std::vector<Context> contexts;
    /// Below 1 if the samples were smaller than the table: the root of the ratio of their sizes,
    /// by which their spread is scaled.
    double shrinkage = 1;
    enum class Source { Bootstrap, Posterior };
    Source source = Source::Bootstrap;
};

/// Whether an equation that improvement depends on was fitted from a table. If not, the model is
/// taken as given and there are no intervals.
bool canRefit(const Project& project, const Model& model);

/// Fits each equation again on bootstrap samples of its own rows. A refit keeps the interactions,
/// and estimates afresh how much each effect bends, unless the user has set its variable to be
/// linear. Typed equations and the classifier stay as they are. The context is that of the
/// project's scenario. Fails if it is cancelled.
[[nodiscard]] Result<ModelRefits> refitModel(const Project& project, const Context& context,
                                             const FitControl& control = {},
                                             std::size_t count = defaultRefitCount);

/// The same from one fit of each equation, by draws from its posterior. That is far quicker.
[[nodiscard]] Result<ModelRefits> drawModels(const Project& project, const Context& context,
                                             const FitControl& control = {});

/// Covers the chance of the sample and what it leaves open about the form, but not a wrong graph.
/// It includes the estimate.
struct Interval {
    double low = 0;
    double high = 1;
};

struct PlanIntervals {
    /// Around Plan::improvement.
    Interval improvement;
    /// Around Plan::confidence, for the two methods that aim at improvement.
    std::optional<Interval> confidence;
};

/// What actions would do for one person under each refit. For one thread. The refits must outlive
/// it.
class RefitForecasts {
public:
    RefitForecasts(const ModelRefits& refits, const Values& person);

    /// `estimate` is the improvement under the project's own model. A refit that rules the person
    /// or the action out counts as no improvement.
    Interval interval(const Action& action, Scope scope, double estimate);
    /// Whether the interval's lower end reaches the target. Much faster when it does not.
    bool reaches(const Action& action, Scope scope, double estimate, double target);

    PlanIntervals intervals(const Plan& plan, Method method);
    /// Of what the action gains over another. `estimate` is that gain under the project's own
    /// model.
    Interval gainInterval(const Action& action, const Action& other, Scope scope, double estimate);
    /// Whether the interval of what the action gains over doing nothing reaches below 0.
    bool mayHarm(const Action& action, Scope scope);

private:
    double improvementUnder(std::size_t refit, const Action& action, Scope scope);
    /// How many refits lie beyond each end.
    std::size_t beyond() const;

    double m_shrinkage;
    ModelRefits::Source m_source;
    std::vector<std::optional<Forecast>> m_forecasts;
    /// The refits that last fell short come first.
    std::vector<std::size_t> m_order;
};

constexpr Scope scopeOfImprovement(Method method)
{
    return method == Method::IcrSubpopulation ? Scope::Subpopulation : Scope::Individual;
}

} // namespace icr
