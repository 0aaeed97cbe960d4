#include "core/fit/HiddenFit.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Summary.h"
#include "core/fit/Basis.h"
#include "core/fit/FitRows.h"
#include "core/fit/HiddenLogits.h"
#include "core/fit/MechanismFit.h"
#include "core/fit/RowPredictor.h"
#include "core/model/Distribution.h"
#include "core/model/Formula.h"
#include "core/model/ModelState.h"

#include <cmath>
#include <numeric>

namespace icr {

namespace {

using Strengths = std::span<const std::optional<double>>;

/// The hidden causes, the parents, the variable, and a stand-in for an outcome.
Result<Model> modelAround(VariableDefinition own, std::span<const Column* const> parents,
                          std::span<const std::string> hidden)
{
    std::vector<VariableDefinition> variables;
    for (const std::string& name : hidden) {
        variables.push_back({name, "normal(0, 1)"});
    }
    for (const Column* parent : parents) {
        variables.push_back({parent->name, "normal(0, 1)"});
    }
    // No variable's name has a line break.
    own.name = "\nown";
    variables.push_back(std::move(own));
    variables.push_back({"\noutcome", "bernoulli(0.5)"});
    return Model::build(std::move(variables), "\noutcome");
}

void loadParents(ModelState& state, std::span<const Column* const> parents, std::size_t first,
                 std::size_t row)
{
    for (const Column* parent : parents) {
        state.set(nodeAt(first++), Lanes::of(parent->values[row]));
    }
}

/// For each row, the chance of each level.
Result<Matrix> chancesOf(const HiddenEffect& effect, std::span<const std::size_t> rows)
{
    const auto model = modelAround(effect.ordinary, effect.parents, {});
    ICR_TRY(model);
    PerNode<const Column*> columns(effect.parents);
    columns.append(effect.column);
    return RowPredictor(*model, nodeAt(effect.parents.size()), columns, rows).expected();
}

/// A score in the parents that follows the beliefs. The noise that is added to them keeps it to the
/// terms that matter.
Result<std::optional<Formula>>
proxyFor(std::vector<double> beliefs, std::span<const Column> parents, const std::stop_token& stop)
{
    if (parents.empty() || summarize(beliefs).deviation < 1e-6) {
        return std::nullopt;
    }
    Random random(Seed{0});
    std::ranges::for_each(beliefs, [&](double& belief) {
        belief += 0.1 * Distribution().quantile(random.uniform());
    });
    std::vector<const Column*> predictors;
    std::vector<FormulaInput> inputs;
    for (const Column& parent : parents) {
        predictors.push_back(&parent);
        inputs.push_back({parent.name});
    }
    const auto fitted = fitMechanism({.name = "hidden cause", .values = std::move(beliefs)},
                                     predictors, {.domain = Domain(), .stop = stop});
    ICR_TRY(fitted);
    return Formula::of(fitted->equation.argument(0), inputs);
}

/// The parent goes through its range beside the other parents of a few rows.
HiddenAdjustment::Direction directionOf(std::size_t parent, Trend trend,
                                        std::span<const Column> parents,
                                        std::span<const std::string> hidden)
{
    const Summary summary = summarize(parents[parent].values);
    const std::size_t run = hasLevels(parents[parent].kind)
                                ? static_cast<std::size_t>(summary.max - summary.min) + 1
                                : 40;
    std::vector<std::size_t> rows(run * std::min<std::size_t>(parents[parent].values.size(), 25));
    for (std::size_t at = 0; at < rows.size(); ++at) {
        rows[at] = at / run;
    }
    HiddenAdjustment::Direction direction{parents[parent].name,
                                          trend == Trend::Rises ? 1.0 : -1.0,
                                          roundWithin(summary.mean, summary.scale() / 100),
                                          {},
                                          run};
    for (const Column& own : parents) {
        direction.probes.push_back(gather(own, rows));
    }
    for (std::size_t at = 0; at < rows.size() && run > 1; ++at) {
        direction.probes[parent].values[at] = std::lerp(
            summary.min, summary.max, static_cast<double>(at % run) / static_cast<double>(run - 1));
    }
    for (const std::string& name : hidden) {
        direction.probes.push_back({.name = name, .values = std::vector<double>(rows.size())});
    }
    return direction;
}

double weightedSum(Strengths strengths, const Matrix& values, std::size_t row)
{
    double sum = 0;
    for (std::size_t at = 0; at < strengths.size(); ++at) {
        sum += strengths[at].value_or(0) * values(row, at);
    }
    return sum;
}

/// Of the hidden causes' weighted sum.
double varianceOfTerm(Strengths strengths, const Matrix& covariance)
{
    double sum = 0;
    for (std::size_t at = 0; at < strengths.size(); ++at) {
        sum += strengths[at].value_or(0) * weightedSum(strengths, covariance, at);
    }
    return std::max(sum, 0.0);
}

} // namespace

Expression HiddenEquation::shiftOf(Strengths strengths, double factor, double relief) const
{
    Expression shift;
    for (std::size_t at = 0; at < strengths.size(); ++at) {
        if (!strengths[at]) {
            continue;
        }
        Expression cause = Expression::variable(m_causes[at]);
        if (const auto& proxy = m_proxyScores[at]; proxy && *strengths[at] != 0) {
            cause = cause - (relief == 1 ? *proxy : roundToDigits(relief, 4) * *proxy);
        }
        shift = plusTimes(std::move(shift), roundToDigits(factor * *strengths[at], 4), cause);
    }
    return shift;
}

Result<HiddenAdjustment> HiddenEquation::adjustment(Strengths strengths) const
{
    const Column& column = *m_effect.column;
    double squares = 0;
    for (const std::optional<double> strength : strengths) {
        squares += std::pow(strength.value_or(0), 2);
    }
    if (const double most = hasLevels(column.kind) ? strongestLogOdds : strongestCorrelation;
        !(std::sqrt(squares) <= most + 1e-9)) {
        return fail("the hidden causes of {} together have a strength of {:.2f}, and at most {} "
                    "can be fitted",
                    quote(column.name), std::sqrt(squares), most);
    }
    HiddenLogitProblem problem;
    for (std::size_t row = 0; row < m_means.rows(); ++row) {
        problem.means.push_back(weightedSum(strengths, m_means, row));
        problem.deviations.push_back(std::sqrt(varianceOfTerm(strengths, m_covariances[row])));
        problem.proxies.push_back(weightedSum(strengths, m_proxies, row));
    }
    if (!hasLevels(column.kind)) {
        // The ordinary residual lacks the part of the hidden term that the parents explain.
        const double widening =
            1 / std::sqrt(1 - std::min(std::pow(summarize(problem.proxies).deviation, 2), squares));
        return HiddenAdjustment{
            shiftOf(strengths, widening * noiseDeviation(m_effect.ordinary.equation), 1),
            widening * std::sqrt(1 - squares),
            {},
            {},
            m_directions};
    }
    const auto equation = parseEquation(m_effect.ordinary.equation);
    const NoiseLaw law = equation->terms[equation->noise].law;
    problem.cumulative = law == NoiseLaw::Bernoulli || law == NoiseLaw::OrderedLogit;
    problem.chances = m_chances;
    problem.loadings.assign(problem.cumulative ? 1 : m_chances.columns(), 1);
    if (!problem.cumulative && column.kind == ValueKind::Unordered) {
        problem.loadings[m_effect.reference] = 0;
    } else if (!problem.cumulative) {
        std::iota(problem.loadings.begin(), problem.loadings.end(), 0.0);
    }
    const HiddenLogits fit =
        squares == 0 ? HiddenLogits{.offsets = std::vector<double>(problem.loadings.size())}
                     : fitHiddenLogits(problem);
    return HiddenAdjustment{shiftOf(strengths, 1, fit.relief), fit.scale, fit.offsets,
                            problem.loadings, m_directions};
}

HiddenBelief::HiddenBelief(std::vector<std::string> causes, std::vector<std::size_t> rows)
    : m_causes(std::move(causes)), m_rows(std::move(rows)), m_means(m_rows.size(), m_causes.size())
{
    Matrix identity(m_causes.size(), m_causes.size());
    for (std::size_t at = 0; at < m_causes.size(); ++at) {
        identity(at, at) = 1;
    }
    m_covariances.assign(m_rows.size(), identity);
}

std::vector<std::size_t> HiddenBelief::placesWith(std::span<const Column* const> columns) const
{
    const std::vector<std::size_t> usable = usableRows(columns);
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < m_rows.size(); ++at) {
        if (std::ranges::binary_search(usable, m_rows[at])) {
            places.push_back(at);
        }
    }
    return places;
}

Result<HiddenEquation> HiddenBelief::equationOf(const HiddenEffect& effect,
                                                const std::stop_token& stop) const
{
    std::vector<const Column*> needed = effect.parents;
    needed.push_back(effect.column);
    const std::vector<std::size_t> places = placesWith(needed);
    if (places.size() < fewestRowsToFit) {
        return fail("too few rows have a value for {} and all of its causes",
                    quote(effect.column->name));
    }
    HiddenEquation result;
    result.m_effect = effect;
    result.m_causes = m_causes;
    std::vector<std::size_t> all(m_causes.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    result.m_means = submatrix(m_means, places, all);
    result.m_proxies = Matrix(places.size(), m_causes.size());
    std::vector<std::size_t> rows;
    for (const std::size_t place : places) {
        rows.push_back(m_rows[place]);
        result.m_covariances.push_back(m_covariances[place]);
    }
    std::vector<Column> parents(effect.parents.size());
    std::ranges::transform(effect.parents, parents.begin(),
                           [&](const Column* parent) { return gather(*parent, rows); });
    for (std::size_t at = 0; at < m_causes.size(); ++at) {
        const auto proxy = proxyFor(submatrix(m_means, places, {&at, 1}).release(), parents, stop);
        ICR_TRY(proxy);
        result.m_proxyScores.emplace_back();
        if (*proxy) {
            result.m_proxyScores.back() = (*proxy)->expression();
            std::ranges::copy((*proxy)->over(parents), &result.m_proxies(0, at));
        }
    }
    auto chances = hasLevels(effect.column->kind) ? chancesOf(effect, rows) : Matrix();
    ICR_TRY(chances);
    result.m_chances = *std::move(chances);
    for (std::size_t at = 0; at < effect.trends.size(); ++at) {
        if (effect.trends[at] != Trend::Free &&
            canHaveTrend(parents[at].kind, effect.column->kind)) {
            result.m_directions.push_back(directionOf(at, effect.trends[at], parents, m_causes));
        }
    }
    return result;
}

// The variable depends on the hidden causes through one weighted sum. Its posterior is found on a
// grid, and the causes follow it by regression.
Result<void> HiddenBelief::observe(const HiddenEffect& effect, std::string equation,
                                   Strengths strengths)
{
    constexpr std::size_t points = 33;
    const auto placeOf = [](std::size_t point) { return (static_cast<double>(point) - 16) * 0.3; };
    VariableDefinition own = effect.ordinary;
    own.equation = std::move(equation);
    const auto model = modelAround(std::move(own), effect.parents, m_causes);
    ICR_TRY(model);
    const NodeId node = nodeAt(m_causes.size() + effect.parents.size());
    ModelState state(*model);
    std::vector<const Column*> needed = effect.parents;
    needed.push_back(effect.column);
    Matrix values(points, m_causes.size());
    std::vector<double> slopes(m_causes.size());
    std::vector<Lanes> inLane;
    for (const std::size_t place : placesWith(needed)) {
        Matrix& covariance = m_covariances[place];
        const double deviation = std::sqrt(varianceOfTerm(strengths, covariance));
        for (std::size_t at = 0; at < slopes.size() && deviation > 0; ++at) {
            slopes[at] = weightedSum(strengths, covariance, at) / deviation;
            for (std::size_t point = 0; point < points; ++point) {
                values(point, at) = m_means(place, at) + slopes[at] * placeOf(point);
            }
            state.set(nodeAt(at), {&values(0, at)});
        }
        loadParents(state, effect.parents, m_causes.size(), m_rows[place]);
        const auto parameters = state.parameters(node, points);
        std::array<double, 3> moments{};
        for (std::size_t point = 0; point < points && parameters && deviation > 0; ++point) {
            inLane.clear();
            std::ranges::transform(*parameters, std::back_inserter(inLane),
                                   [&](Lanes all) { return Lanes::of(all[point]); });
            const double z = placeOf(point);
            const double weight = std::exp(
                model->mechanism(node).logLikelihood(inLane, effect.column->values[m_rows[place]]) -
                z * z / 2);
            moments = {moments[0] + weight, moments[1] + weight * z, moments[2] + weight * z * z};
        }
        if (!(moments[0] > 0)) {
            continue;
        }
        const double mean = moments[1] / moments[0];
        const double narrowing = 1 - (moments[2] / moments[0] - mean * mean);
        for (std::size_t i = 0; i < slopes.size(); ++i) {
            m_means(place, i) += slopes[i] * mean;
            for (std::size_t j = 0; j < slopes.size(); ++j) {
                covariance(i, j) -= slopes[i] * slopes[j] * narrowing;
            }
        }
    }
    return {};
}

} // namespace icr
