#include "core/fit/FittedEquation.h"

#include "core/fit/NoiseFit.h"
#include "core/fit/PredictorExpression.h"

#include <cmath>

namespace icr {

FittedEquation::FittedEquation(const EquationFit& fit, Digits digits)
    : m_fit(fit), m_tolerance(digits == Digits::Few ? 1e-3 : 0)
{
    if (fit.isNumber()) {
        std::vector<double> noise = sortedByWeight(fit.noise(), fit.data().weights);
        m_deviation = std::sqrt(fit.score().fit.dispersion) * fit.numbers().unit();
        m_noise = fitNoise(std::move(noise), m_deviation);
    }
}

Expression FittedEquation::with(const Basis& basis, std::span<const double> coefficients,
                                std::span<const double> spread, double noiseFactor) const
{
    if (!m_fit.isNumber()) {
        return ofLevels(basis, coefficients);
    }
    std::vector<double> scaled(coefficients.begin(), coefficients.end());
    std::ranges::for_each(scaled, [&](double& value) { value *= m_fit.numbers().unit(); });
    scaled.front() += m_fit.numbers().centre();
    Expression sum = predictorExpression(basis, scaled, m_tolerance * m_deviation);
    if (m_fit.spread()) {
        scaled.assign(spread.begin(), spread.end());
        scaled.front() = std::log(noiseFactor);
        const Expression logSpread =
            predictorExpression(m_fit.spread()->basis, scaled, 5 * m_tolerance);
        sum = std::move(sum) + Expression::call("exp", {logSpread}) * m_noise;
    } else {
        sum = std::move(sum) + (noiseFactor == 1 ? m_noise : noiseFactor * m_noise);
    }
    return m_fit.scale() == ResponseScale::Log ? Expression::call("exp", {sum}) : sum;
}

Expression FittedEquation::ofLevels(const Basis& basis, std::span<const double> coefficients) const
{
    const PredictorFitter fitter = m_fit.fitter();
    if (fitter.family == Family::OrderedLogit) {
        double intercept = 0;
        std::vector arguments{predictorExpression(basis, coefficients, m_tolerance, &intercept)};
        const auto cuts = coefficients.subspan(basis.width());
        double tolerance = m_tolerance;
        for (std::size_t at = 1; at < cuts.size(); ++at) {
            tolerance = std::min(tolerance, (cuts[at] - cuts[at - 1]) / 10);
        }
        for (const double cut : cuts) {
            arguments.emplace_back(roundWithin(cut - intercept, tolerance));
        }
        return Expression::call("ordered_logit", arguments);
    }
    std::vector<Expression> scores(1);
    for (std::size_t level = 1; level < fitter.levelCount; ++level) {
        scores.push_back(predictorExpression(
            basis, coefficients.subspan((level - 1) * basis.width()), m_tolerance));
    }
    return scores.size() == 2
               ? Expression::call("bernoulli", {Expression::call("sigmoid", {scores[1]})})
               : Expression::call("categorical_logit", scores);
}

} // namespace icr
