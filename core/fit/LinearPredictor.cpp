#include "core/fit/LinearPredictor.h"

#include "core/fit/FitLimits.h"
#include "core/fit/TrendLimits.h"
#include "core/model/Distribution.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace icr {
namespace {

/// A spline is written as a line if its bends use fewer degrees of freedom than this, unless the
/// evidence for them is beyond doubt: a few far values can show one bend only, but clearly.
constexpr double leastFreedom = 1;
constexpr double clearBend = 15;

} // namespace

PredictorForm PredictorForm::with(Use use) const
{
    PredictorForm result = *this;
    std::ranges::replace_if(
        result.uses, [](Use old) { return old != Use::Absent; }, use);
    return result;
}

std::size_t LinearPredictor::termOfParent(std::size_t parent) const
{
    return parent - static_cast<std::size_t>(std::ranges::count(std::span(form.uses).first(parent),
                                                                PredictorForm::Use::Absent));
}

LinearPredictor PredictorFitter::design(PredictorForm form) const
{
    LinearPredictor score{std::move(form), Basis(response.size())};
    for (std::size_t at = 0; at < parents.size(); ++at) {
        if (const auto use = score.form.uses[at]; use != PredictorForm::Use::Absent) {
            score.basis.add(use == PredictorForm::Use::Curve ? parents[at].curve()
                                                             : parents[at].line);
        }
    }
    for (const InteractionTerm& product : score.form.products) {
        score.interactionValues.push_back(
            std::make_shared<const Column>(icr::valuesOf(product, parents)));
        BasisTerm term = termOf(*score.interactionValues.back());
        term.expression = expressionOf(product, parents);
        score.basis.add(std::move(term));
    }
    return score;
}

LinearPredictor PredictorFitter::fit(PredictorForm form, const LinearPredictor* earlier) const
{
    LinearPredictor score = design(std::move(form));
    score.fit = earlier != nullptr ? fitAdditive(problem(score.basis), earlier->basis, earlier->fit)
                                   : fitAdditive(problem(score.basis));
    return score;
}

double PredictorFitter::deviance(const LinearPredictor& score) const
{
    const double rows = people();
    return family == Family::Gaussian ? rows * std::log(2 * score.fit.loss / rows + leastVariance)
                                      : 2 * score.fit.loss;
}

double PredictorFitter::criterion(const LinearPredictor& score) const
{
    return deviance(score) + splinePenalty * std::accumulate(score.fit.effectiveFreedom.begin(),
                                                             score.fit.effectiveFreedom.end(), 0.0);
}

std::vector<double> PredictorFitter::evidence(const LinearPredictor& score, Part part) const
{
    const AdditiveProblem own = problem(score.basis);
    std::vector<double> result(score.basis.terms().size(), 0);
    if (stop.stop_requested()) {
        return result;
    }
    const Matrix covariance = inverse(Matrix(own.size(), own.size(), score.fit.curvature));
    const Matrix coefficients(own.size(), 1, score.fit.coefficients);
    std::ranges::transform(score.basis.terms(), result.begin(), [&](const BasisTerm& term) {
        const std::vector<std::size_t> places =
            part == Part::Bends ? own.placesOf(term.first + 1, term.bends.size())
                                : own.placesOf(term.first, term.width());
        if (places.empty()) {
            return 0.0;
        }
        const Matrix values = submatrix(coefficients, places, std::array<std::size_t, 1>{0});
        return crossProduct(values, solve(submatrix(covariance, places, places), values))(0, 0) /
               score.fit.dispersion;
    });
    return result;
}

double PredictorFitter::varianceInflation(const LinearPredictor& score, std::size_t term) const
{
    if (!score.fit.varianceRatios.empty()) {
        return std::max(1.0, score.fit.varianceRatios[score.basis.terms()[term].first]);
    }
    if (family != Family::Gaussian || stop.stop_requested()) {
        return 1;
    }
    const std::size_t size = score.fit.coefficients.size();
    Matrix unit(size, 1);
    unit(score.basis.terms()[term].first, 0) = 1;
    const std::vector<double> leverage = scoresOf(
        problem(score.basis), {solve(Matrix(size, size, score.fit.curvature), unit).release()});
    const std::vector<double> fitted = valuesOf(score);
    double seen = 0;
    double supposed = 1e-300;
    for (std::size_t row = 0; row < fitted.size(); ++row) {
        const double weight = weights.empty() ? 1 : weights[row];
        seen += cases[row] * std::pow(weight * leverage[row] * (response[row] - fitted[row]), 2);
        supposed += cases[row] * weight * leverage[row] * leverage[row] * score.fit.dispersion;
    }
    return std::max(1.0, seen / supposed);
}

LinearPredictor PredictorFitter::dropWeakSplines(LinearPredictor score) const
{
    const std::vector<double> ofBends = evidence(score, Part::Bends);
    PredictorForm form = score.form;
    bool shorter = false;
    for (std::size_t parent = 0; parent < parents.size(); ++parent) {
        const std::size_t term = score.termOfParent(parent);
        if (form.uses[parent] == PredictorForm::Use::Curve &&
            score.fit.effectiveFreedom[term] < leastFreedom && ofBends[term] < clearBend) {
            form.uses[parent] = PredictorForm::Use::Line;
            shorter = shorter || !parents[parent].curve().bends.empty();
        }
    }
    return shorter ? fit(std::move(form), &score) : score;
}

Matrix PredictorFitter::draw(const LinearPredictor& score, std::size_t count, Random& random,
                             double inflation) const
{
    const AdditiveProblem own = problem(score.basis);
    const std::size_t size = own.size();
    const double deviation = std::sqrt(inflation * score.fit.dispersion);
    // Each second draw mirrors the one before, which centres them.
    Matrix normals(size, count);
    for (std::size_t column = 0; column < count; ++column) {
        for (std::size_t at = 0; at < size; ++at) {
            normals(at, column) = column % 2 == 1
                                      ? -normals(at, column - 1)
                                      : deviation * Distribution().quantile(random.uniform());
        }
    }
    const Matrix curvature(size, size, score.fit.curvature);
    Matrix draws = correlate(curvature, normals);
    const TrendLimits limits(own);
    for (std::size_t column = 0; column < count; ++column) {
        const std::span<double> values(&draws(0, column), size);
        std::vector<double> step(values.begin(), values.end());
        std::ranges::copy(score.fit.coefficients, values.begin());
        limits.move(values, std::move(step), curvature);
    }
    return draws;
}

} // namespace icr
