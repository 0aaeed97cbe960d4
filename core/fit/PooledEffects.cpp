#include "core/fit/PooledEffects.h"

#include "core/fit/AddedTerms.h"
#include "core/fit/FitLimits.h"
#include "core/fit/TrendLimits.h"

#include <map>
#include <numbers>
#include <numeric>

namespace icr {
namespace {

/// Updates of one slope, in all. The mean then errs by a few hundredths of a standard error.
constexpr std::size_t slopeUpdates = 60'000;

/// One scale of the slopes' prior, with what follows from it for each slope.
struct SlopeScale {
    double logScale = 0;
    double precision = 0;
    /// The share of a slope's estimate that is kept if it is not 0.
    std::vector<double> kept;
    /// The likelihood ratio for that, at an estimate of 0.
    std::vector<double> evidence;
};

std::vector<SlopeScale> slopeScalesFor(const Matrix& precision)
{
    std::vector<SlopeScale> scales;
    for (const double logScale : logsOfSharedScales()) {
        SlopeScale& scale = scales.emplace_back();
        scale.logScale = logScale;
        scale.precision = std::exp(-2 * scale.logScale);
        for (std::size_t slope = 0; slope < precision.rows(); ++slope) {
            const double total = precision(slope, slope) + scale.precision;
            scale.kept.push_back(precision(slope, slope) / total);
            scale.evidence.push_back(std::sqrt(scale.precision / total));
        }
    }
    return scales;
}

/// Given the slopes that are not 0. The largest log-likelihood plus Gumbel noise is a draw.
const SlopeScale& drawSlopeScale(const std::vector<SlopeScale>& scales,
                                 std::span<const double> slopes, Random& random)
{
    const auto count = static_cast<double>(std::ssize(slopes) - std::ranges::count(slopes, 0));
    const double squares = std::inner_product(slopes.begin(), slopes.end(), slopes.begin(), 0.0);
    const SlopeScale* best = scales.data();
    double highest = -Domain::unbounded;
    for (const SlopeScale& scale : scales) {
        const double likelihood = -count * scale.logScale - squares * scale.precision / 2;
        // The noise is below 1 / (1 - u) - 1, which rules most out without a logarithm.
        if (const double u = random.uniform(); likelihood + u / (1 - u) > highest) {
            if (const double noisy = likelihood - std::log(-std::log(u)); noisy > highest) {
                highest = noisy;
                best = &scale;
            }
        }
    }
    return *best;
}

/// That a slope is not 0, if so many of the others are not.
double priorOddsOfSlope(std::size_t others, std::size_t all)
{
    return static_cast<double>(others + 1) / static_cast<double>(all - others) *
           static_cast<double>(others + 1 == all ? all + 2 : 1);
}

/// By the transform of Box and Muller.
double standardNormalFrom(double first, double second)
{
    return std::sqrt(-2 * std::log(first)) * std::cos(2 * std::numbers::pi * second);
}

} // namespace

PooledEffects::PooledEffects(const PredictorFitter& fitter, const LinearPredictor& score,
                             const std::set<std::string>& pooled)
    : m_fitter(fitter), m_score(score)
{
    std::map<std::string, const BasisTerm*> terms;
    for (std::size_t at = 0; at < fitter.parents.size(); ++at) {
        const std::string& name = fitter.parents[at].plainColumn().name;
        if (pooled.contains(name) && fitter.parents[at].line.trend == Trend::Free) {
            terms[name] = &score.basis.terms()[score.termOfParent(at)];
        }
    }
    const AdditiveProblem problem = fitter.problem(score.basis);
    if (terms.size() < fewestPooledCauses || problem.scoreCount() > 1 ||
        fitter.stop.stop_requested()) {
        return;
    }
    for (const auto& [name, term] : terms) {
        std::ranges::copy(problem.placesOf(term->first, term->isFactor() ? term->width() : 1),
                          std::back_inserter(m_places));
    }
    std::vector<std::size_t> all(problem.size());
    std::iota(all.begin(), all.end(), std::size_t{0});
    Matrix covariance(all.size(), all.size());
    covariance.addBlock(0, 0, inverse(Matrix(all.size(), all.size(), score.fit.curvature)),
                        score.fit.dispersion);
    const Matrix precision = inverse(submatrix(covariance, m_places, m_places));
    m_regression = product(submatrix(covariance, all, m_places), precision);
    sample(precision);
}

void PooledEffects::sample(const Matrix& precision)
{
    const std::size_t count = m_places.size();
    const std::size_t sweeps = std::max(slopeUpdates / count, std::size_t{500});
    const std::size_t warmUp = sweeps / 10;
    std::vector<double> slopes(count);
    std::ranges::transform(m_places, slopes.begin(),
                           [this](std::size_t place) { return m_score.fit.coefficients[place]; });
    // The precision times what is left of the estimates.
    std::vector<double> pull(count, 0);
    m_meanSlopes.assign(count, 0);
    Random random(Seed{0});
    const std::vector<SlopeScale> scales = slopeScalesFor(precision);
    std::size_t present = count - static_cast<std::size_t>(std::ranges::count(slopes, 0));
    for (std::size_t sweep = 0; sweep < warmUp + sweeps; ++sweep) {
        const SlopeScale& scale = drawSlopeScale(scales, slopes, random);
        for (std::size_t at = 0; at < count; ++at) {
            const double variance = 1 / precision(at, at);
            const double estimate = slopes[at] + pull[at] * variance;
            const double kept = scale.kept[at];
            present -= slopes[at] != 0 ? 1 : 0;
            const double chance =
                1 / (1 + std::exp(-kept * estimate * estimate * precision(at, at) / 2) /
                             (priorOddsOfSlope(present, count) * scale.evidence[at]));
            const std::array uniforms{random.uniform(), random.uniform()};
            const double next =
                random.chance(chance)
                    ? kept * estimate +
                          std::sqrt(kept * variance) * standardNormalFrom(uniforms[0], uniforms[1])
                    : 0;
            present += next != 0 ? 1 : 0;
            for (std::size_t other = 0; other < count && next != slopes[at]; ++other) {
                pull[other] -= precision(other, at) * (next - slopes[at]);
            }
            slopes[at] = next;
            // Averaging the conditional means leaves less noise than averaging the draws.
            m_meanSlopes[at] +=
                sweep < warmUp ? 0 : chance * kept * estimate / static_cast<double>(sweeps);
        }
        if (sweep >= warmUp) {
            m_samples.push_back(slopes);
        }
    }
}

std::vector<double> PooledEffects::withSlopes(std::vector<double> coefficients,
                                              std::span<const double> slopes) const
{
    Matrix change(m_places.size(), 1);
    for (std::size_t at = 0; at < m_places.size(); ++at) {
        change(at, 0) = slopes[at] - coefficients[m_places[at]];
    }
    const AdditiveProblem problem = m_fitter.problem(m_score.basis);
    TrendLimits(problem).move(coefficients, product(m_regression, change).release(),
                              Matrix(problem.size(), problem.size(), m_score.fit.curvature));
    return coefficients;
}

std::vector<double> PooledEffects::mean() const
{
    return m_places.empty() ? m_score.fit.coefficients
                            : withSlopes(m_score.fit.coefficients, m_meanSlopes);
}

Matrix PooledEffects::covariance() const
{
    const std::size_t size = m_score.fit.coefficients.size();
    Matrix whole(size, size);
    whole.addBlock(0, 0, inverse(Matrix(size, size, m_score.fit.curvature)),
                   m_score.fit.dispersion);
    if (m_places.empty()) {
        return whole;
    }
    Matrix offsets(m_samples.size(), m_places.size());
    for (std::size_t sweep = 0; sweep < offsets.rows(); ++sweep) {
        for (std::size_t at = 0; at < offsets.columns(); ++at) {
            offsets(sweep, at) = m_samples[sweep][at] - m_meanSlopes[at];
        }
    }
    // What pooling takes off the slopes' covariance, the others lose by their regression on them.
    Matrix lost = submatrix(whole, m_places, m_places);
    lost.addBlock(0, 0, gram(offsets), -1 / static_cast<double>(offsets.rows()));
    const Matrix spread = product(m_regression, lost);
    for (std::size_t column = 0; column < size; ++column) {
        for (std::size_t row = 0; row < size; ++row) {
            for (std::size_t at = 0; at < m_places.size(); ++at) {
                whole(row, column) -= spread(row, at) * m_regression(column, at);
            }
        }
    }
    return whole;
}

void PooledEffects::applyTo(Matrix& draws) const
{
    for (std::size_t at = 0; at < draws.columns() && !m_places.empty(); ++at) {
        const std::span<double> draw(&draws(0, at), draws.rows());
        std::ranges::copy(withSlopes({draw.begin(), draw.end()},
                                     m_samples[at * m_samples.size() / draws.columns()]),
                          draw.begin());
    }
}

} // namespace icr
