#include "core/learn/EquationSpelling.h"

#include "core/base/Numbers.h"
#include "core/learn/NoiseFit.h"
#include "core/learn/ScoreText.h"

#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr {

EquationSpelling::EquationSpelling(const EquationFit& fit, Digits digits)
    : m_fit(fit), m_tolerance(digits == Digits::Few ? 1e-3 : 0)
{
    if (fit.isNumber()) {
        std::vector<double> noise = fit.noise();
        m_deviation = std::sqrt(fit.score().fit.dispersion) * fit.numbers().unit();
        m_noise = fitNoise(std::move(noise), m_deviation);
    }
}

std::string EquationSpelling::spell() const
{
    return spell(m_fit.score().basis, m_fit.score().fit.coefficients,
                 m_fit.spread() ? m_fit.spread()->fit.coefficients : std::span<const double>());
}

std::string EquationSpelling::spell(const Basis& basis, std::span<const double> coefficients,
                                    std::span<const double> spread, double noiseFactor) const
{
    if (!m_fit.isNumber()) {
        return spellLevels(basis, coefficients);
    }
    std::vector<double> scaled(coefficients.begin(), coefficients.end());
    std::ranges::for_each(scaled, [&](double& value) { value *= m_fit.numbers().unit(); });
    scaled.front() += m_fit.numbers().centre();
    std::string text = spellScore(basis, scaled, m_tolerance * m_deviation).whole() + " + ";
    if (m_fit.spread()) {
        scaled.assign(spread.begin(), spread.end());
        scaled.front() = std::log(noiseFactor);
        text += fmt::format("exp({})*",
                            spellScore(m_fit.spread()->basis, scaled, 5 * m_tolerance).whole());
    } else if (noiseFactor != 1) {
        text += formatExact(noiseFactor) + "*";
    }
    text += m_noise;
    return m_fit.scale() == ResponseScale::Log ? fmt::format("exp({})", text) : text;
}

std::string EquationSpelling::spellLevels(const Basis& basis,
                                          std::span<const double> coefficients) const
{
    const ScoreFitter fitter = m_fit.fitter();
    std::vector<std::string> parts;
    if (fitter.family == Family::OrderedLogit) {
        ScoreText text = spellScore(basis, coefficients, m_tolerance);
        const double shift = std::exchange(text.intercept, 0);
        const auto cuts = coefficients.subspan(basis.width());
        double tolerance = m_tolerance;
        for (std::size_t at = 1; at < cuts.size(); ++at) {
            tolerance = std::min(tolerance, (cuts[at] - cuts[at - 1]) / 10);
        }
        for (const double cut : cuts) {
            parts.push_back(formatExact(roundWithin(cut - shift, tolerance)));
        }
        return fmt::format("ordered_logit({}, {})", text.whole(), fmt::join(parts, ", "));
    }
    for (std::size_t level = 1; level < fitter.levelCount; ++level) {
        parts.push_back(
            spellScore(basis, coefficients.subspan((level - 1) * basis.width()), m_tolerance)
                .whole());
    }
    return parts.size() == 1 ? fmt::format("bernoulli(sigmoid({}))", parts.front())
                             : fmt::format("categorical_logit(0, {})", fmt::join(parts, ", "));
}

} // namespace icr
