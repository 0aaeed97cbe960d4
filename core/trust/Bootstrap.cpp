#include "core/trust/Bootstrap.h"

#include "core/learn/MechanismFit.h"
#include "core/model/DrawBank.h"
#include "core/model/Kernels.h"
#include "core/trust/ModelColumns.h"

#include <numeric>

namespace icr {
namespace {

/// Larger tables are resampled m out of n, so that the time does not grow with them.
constexpr std::size_t mostRows = 5000;
constexpr std::uint64_t bootstrapStream = 0xb007;

/// A person's own values stand in for the features without parents, and only the outcome's
/// children tell about it.
std::vector<NodeId> nodesToRefit(const Project& project, const Model& model)
{
    std::vector<NodeId> nodes;
    for (const NodeId node : model.graph().nodes()) {
        const bool matters =
            node == model.outcome() || model.graph().hasEdge({model.outcome(), node}) ||
            (model.role(node) == CausalRole::Cause && !model.graph().parents(node).empty());
        if (project.table && matters && project.variables[indexOf(node)].fitted) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

Result<Context> refitOnce(const Project& project, const Context& context,
                          const PerNode<const Column*>& columns, Seed seed,
                          const std::stop_token& stop)
{
    const Model& model = context.model;
    Random random(seed);
    std::vector<std::size_t> rows(std::min(project.table->rowCount(), mostRows));
    for (std::size_t& row : rows) {
        row = random.below(project.table->rowCount());
    }
    std::vector<VariableDefinition> definitions;
    for (const ProjectVariable& variable : project.variables) {
        definitions.push_back(variable.definition);
    }
    for (const NodeId node : nodesToRefit(project, model)) {
        // A small table seldom proves a curve, but it cannot rule one out either. Choosing the form
        // again would mostly give straight lines, and intervals that are too narrow where it bends.
        const bool straight = project.variables[indexOf(node)].mechanism == MechanismChoice::Linear;
        auto fitted =
            fitMechanism(*columns[node], parentColumns(columns, model, node),
                         {.choice = straight ? MechanismChoice::Linear : MechanismChoice::Smooth,
                          .domain = model.domain(node),
                          .rows = rows,
                          .stop = stop});
        ICR_TRY(fitted);
        definitions[indexOf(node)].equation = std::move(fitted->definition.equation);
    }
    auto refitted = Model::build(std::move(definitions), project.outcome);
    ICR_TRY(refitted);
    Context result = context;
    result.model = *std::move(refitted);
    result.draws = std::make_shared<DrawBank>(result.model, Seed{random.bits()});
    return result;
}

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
    if (!canRefit(project, context.model)) {
        return fail("intervals come from fitting the equations again, but none that improvement "
                    "depends on was fitted from a table");
    }
    if (count < fewestRefits) {
        return fail("an interval needs at least {} refits, not {}", fewestRefits, count);
    }
    const auto columns = columnsOf(project, context.model);
    ICR_TRY(columns);
    std::vector<std::optional<Result<Context>>> results(count);
    forEachCounted(count, control, [&](std::size_t at) {
        const Seed seed = derive(derive(project.seed, bootstrapStream), at);
        results[at] = refitOnce(project, context, *columns, seed, control.stop);
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    const auto rows = static_cast<double>(project.table->rowCount());
    ModelRefits refits{.shrinkage = std::sqrt(std::min(1.0, mostRows / rows))};
    std::optional<Error> failure;
    for (std::optional<Result<Context>>& result : results) {
        if (*result) {
            refits.contexts.push_back(**std::move(result));
        } else {
            failure = result->error();
        }
    }
    // A sample can hold too few rows without gaps. That is no reason to give up, unless it is
    // common.
    if (4 * refits.contexts.size() < 3 * count) {
        return failAt("too many bootstrap samples cannot be fitted", *failure);
    }
    return refits;
}

RefitForecasts::RefitForecasts(const ModelRefits& refits, const Values& person)
    : m_shrinkage(refits.shrinkage), m_order(refits.contexts.size())
{
    std::iota(m_order.begin(), m_order.end(), std::size_t{0});
    for (const Context& context : refits.contexts) {
        auto forecast = Forecast::of(context, person);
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
