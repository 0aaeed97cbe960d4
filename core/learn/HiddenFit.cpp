#include "core/learn/HiddenFit.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Summary.h"
#include "core/learn/FitRows.h"
#include "core/learn/HiddenLogits.h"
#include "core/learn/MechanismFit.h"
#include "core/model/Distribution.h"
#include "core/model/EquationEditing.h"
#include "core/model/ModelState.h"

#include <cmath>
#include <deque>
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

/// For each row, the chance of each level or the centre of a number.
Result<Matrix> predictionsOf(const VariableDefinition& own, std::span<const Column* const> parents,
                             std::span<const std::size_t> rows)
{
    const auto model = modelAround(own, parents, {});
    ICR_TRY(model);
    const Mechanism& mechanism = model->mechanism(nodeAt(parents.size()));
    ModelState state(*model);
    Matrix result(rows.size(), std::max<std::size_t>(mechanism.levelCount(), 1));
    for (std::size_t at = 0; at < rows.size(); ++at) {
        loadParents(state, parents, 0, rows[at]);
        const auto parameters = state.parameters(nodeAt(parents.size()));
        ICR_TRY(parameters);
        result(at, 0) = (*parameters)[0][0];
        for (std::size_t level = 0; level < mechanism.levelCount(); ++level) {
            result(at, level) =
                std::exp(mechanism.logLikelihood(*parameters, static_cast<double>(level)));
        }
    }
    return result;
}

/// A score in the parents that follows the beliefs. The noise that is added to them keeps it to the
/// terms that matter.
Result<std::string> proxyFor(std::vector<double> beliefs, std::span<const Column* const> parents,
                             std::span<const std::size_t> rows, const std::stop_token& stop)
{
    if (parents.empty() || summarize(beliefs).deviation < 1e-6) {
        return "";
    }
    Random random(Seed{0});
    std::ranges::for_each(beliefs, [&](double& belief) {
        belief += 0.1 * Distribution().quantile(random.uniform());
    });
    std::deque<Column> gathered;
    std::vector<const Column*> predictors;
    for (const Column* parent : parents) {
        predictors.push_back(&gathered.emplace_back(gather(*parent, rows)));
    }
    const auto fitted = fitMechanism({.name = "hidden cause", .values = std::move(beliefs)},
                                     predictors, {.domain = Domain(), .stop = stop});
    ICR_TRY(fitted);
    return scoreIn(fitted->definition.equation).value_or("");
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

std::string HiddenEquation::shiftText(Strengths strengths, double factor, double relief) const
{
    std::string text;
    for (std::size_t at = 0; at < strengths.size(); ++at) {
        if (!strengths[at]) {
            continue;
        }
        const std::string name = quoteName(m_causes[at]);
        const std::string relieved =
            fmt::format("({} - {}({}))", name, relief == 1 ? "" : formatNumber(relief, 4) + '*',
                        m_proxyTexts[at]);
        text += fmt::format("{}{}*{}", text.empty() ? "" : " + ",
                            formatNumber(factor * *strengths[at], 4),
                            m_proxyTexts[at].empty() || *strengths[at] == 0 ? name : relieved);
    }
    return text;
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
            shiftText(strengths, widening * noiseDeviation(m_effect.ordinary.equation), 1),
            widening * std::sqrt(1 - squares)};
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
    return HiddenAdjustment{shiftText(strengths, 1, fit.relief), fit.scale, fit.offsets,
                            problem.loadings};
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
    for (std::size_t at = 0; at < m_causes.size(); ++at) {
        const auto text =
            proxyFor(submatrix(m_means, places, {&at, 1}).release(), effect.parents, rows, stop);
        ICR_TRY(text);
        result.m_proxyTexts.push_back(*text);
        if (!text->empty()) {
            ICR_TRY(predictionsOf({.equation = *text + " + normal(0, 1)"}, effect.parents, rows)
                        .map([&](const Matrix& proxies) {
                            result.m_proxies.addBlock(0, at, proxies);
                        }));
        }
    }
    return predictionsOf(effect.ordinary, effect.parents, rows).map([&](Matrix chances) {
        result.m_chances = std::move(chances);
        return std::move(result);
    });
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
