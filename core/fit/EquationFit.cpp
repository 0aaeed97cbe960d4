#include "core/fit/EquationFit.h"

#include "core/data/Summary.h"
#include "core/fit/FitLimits.h"
#include "core/fit/SpreadFit.h"
#include "core/kernels/Kernels.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace icr {

namespace {

/// No row counts for more than this many usual ones, however small its spread is thought to be.
constexpr double largestWeight = 100;

/// A residual is far at so many times the size that nine in ten stay within. Weights are tempered
/// only once some lie three times as far.
constexpr double farResidual = 3;
constexpr int mostReweightings = 6;

double weightOfSpread(double spread)
{
    return std::min(1 / (spread * spread), largestWeight);
}

/// Whole numbers are first spread over what rounds to them.
std::vector<double> logarithmsOf(const std::vector<double>& values, const Domain& domain)
{
    std::vector<double> logs;
    for (const double value : values) {
        const double turns = static_cast<double>(logs.size() + 1) * std::numbers::phi;
        const bool rounded = domain.whole && value > domain.min && value < domain.max;
        logs.push_back(std::log(value + (rounded ? turns - std::floor(turns) - 0.5 : 0)));
    }
    return logs;
}

} // namespace

EquationFit::EquationFit(const FoldedRows& data, std::vector<Regressor> parents,
                         const Domain& domain, ResponseScale scale, std::stop_token stop)
    : m_data(data), m_parents(std::move(parents)), m_domain(domain), m_scale(scale),
      m_stop(std::move(stop))
{
    if (scale == ResponseScale::Log) {
        m_logs = logarithmsOf(data.response.values, domain);
        m_numbers.emplace(
            m_logs, Domain{.min = std::log(std::max(domain.min, 0.0)), .max = std::log(domain.max)},
            data.weights);
    } else if (!hasLevels(data.response.kind)) {
        m_numbers.emplace(data.response.values, domain, data.weights);
    }
    adopt(fitter().fit({std::vector(m_parents.size(), PredictorForm::Use::Line)}));
}

PredictorFitter EquationFit::fitter() const
{
    if (m_numbers) {
        return {.parents = m_parents,
                .response = m_numbers->values(),
                .weights = m_weights,
                .stop = m_stop,
                .cases = m_data.cases()};
    }
    const Column& response = m_data.response;
    const bool isScale = response.kind == ValueKind::Ordered && response.levels.size() > 2;
    return {.parents = m_parents,
            .response = response.values,
            .family = isScale ? Family::OrderedLogit : Family::Multinomial,
            .levelCount = response.levels.size(),
            .stop = m_stop,
            .cases = m_data.cases()};
}

// Alternates between guessing what rounding and the domain's ends hid, and fitting again.
void EquationFit::adopt(LinearPredictor score)
{
    m_score = std::move(score);
    const int rounds = m_numbers ? m_numbers->roundsNeeded(m_score.fit.dispersion) : 0;
    for (int round = 0; round < rounds && !m_stop.stop_requested(); ++round) {
        const double moved = m_numbers->imputeCensored(fitter().valuesOf(m_score),
                                                       m_score.fit.dispersion, m_spreads);
        m_score.fit = fitAdditive(fitter().problem(m_score.basis), m_score.basis, m_score.fit);
        if (moved < 0.01) {
            break;
        }
    }
    for (int round = 0;
         m_numbers && round < mostReweightings && downweightOutliers() && !m_stop.stop_requested();
         ++round) {
        m_score.fit = fitAdditive(fitter().problem(m_score.basis), m_score.basis, m_score.fit);
    }
}

// Under very heavy tails a few rows would decide a least-squares fit. A far one counts as if it lay
// at the limit.
bool EquationFit::downweightOutliers()
{
    std::vector<double> sizes = noise();
    std::ranges::for_each(sizes, [](double& size) { size = std::abs(size); });
    std::vector<double> sorted =
        m_data.weights.empty() ? sizes : sortedByWeight(sizes, m_data.weights);
    const auto ninth = sorted.begin() + std::ssize(sorted) * 9 / 10;
    std::ranges::nth_element(sorted, ninth);
    const double limit = std::max(farResidual * *ninth, 1e-3 * m_numbers->unit());
    if (sizes.size() < fewestRowsForShape ||
        (m_weights.empty() && std::ranges::max(sizes) <= 3 * limit)) {
        return false;
    }
    m_weights.resize(sizes.size(), 1);
    bool changed = false;
    for (std::size_t row = 0; row < sizes.size(); ++row) {
        const double weight = weightOfSpread(m_spread ? m_spreads[row] : 1) /
                              std::pow(std::max(1.0, sizes[row] / limit), 2);
        changed = std::abs(std::exchange(m_weights[row], weight) / weight - 1) > 0.25 || changed;
    }
    return changed;
}

std::vector<double> EquationFit::residuals() const
{
    std::vector<double> values = fitter().valuesOf(m_score);
    std::ranges::transform(m_numbers->values(), values, values.begin(), std::minus());
    return values;
}

void EquationFit::findSpread()
{
    weighBy(summarize(residuals(), m_data.weights).deviation < std::sqrt(leastVariance)
                ? std::nullopt
                : icr::findSpread(m_parents, residuals(), m_data.cases(), m_stop));
}

void EquationFit::fitSpread(const PredictorForm& form)
{
    weighBy(icr::fitSpread(form, m_parents, residuals(), m_data.cases(), m_stop));
}

void EquationFit::weighBy(std::optional<LinearPredictor> spread)
{
    if (!spread && !m_spread) {
        return;
    }
    m_spread = std::move(spread);
    m_spreads = m_spread ? spreadsOf(*m_spread) : std::vector<double>();
    m_weights.resize(m_spreads.size());
    std::ranges::transform(m_spreads, m_weights.begin(), weightOfSpread);
    fit(m_score.form);
}

std::vector<double> EquationFit::noise() const
{
    std::vector<double> values = residuals();
    for (std::size_t row = 0; row < values.size(); ++row) {
        values[row] *= m_numbers->unit() / (m_spread ? m_spreads[row] : 1);
    }
    return values;
}

// Vasicek's estimate (1976) from the spacings of the noise, and what the spread and the scale
// stretch it by.
double EquationFit::entropy() const
{
    const std::vector<double> values = noise();
    const CaseWeights cases = m_data.cases();
    const std::size_t count = values.size();
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::sort(order, {}, [&](std::size_t row) { return values[row]; });
    std::vector<double> ranks;
    double total = 0;
    for (const std::size_t row : order) {
        ranks.push_back(total + cases[row] / 2);
        total += cases[row];
    }
    const auto reach = static_cast<std::size_t>(std::sqrt(count) / 2);
    double sum = 0;
    for (std::size_t at = 0; at < count; ++at) {
        const std::size_t row = order[at];
        const std::size_t from = at - std::min(at, reach);
        const std::size_t to = std::min(at + reach, count - 1);
        const double spacing =
            (values[order[to]] - values[order[from]]) / (ranks[to] - ranks[from]);
        sum += cases[row] * (std::log(1e-300 + spacing) + (m_logs.empty() ? 0 : m_logs[row]) +
                             (m_spread ? std::log(m_spreads[row]) : 0));
    }
    return sum / total;
}

std::vector<double> EquationFit::expected(std::span<const double> means) const
{
    if (m_scale == ResponseScale::Plain) {
        return m_numbers->expected(means);
    }
    const std::vector<double> sorted = sortedByWeight(noise(), m_data.weights);
    std::vector<double> values(means.size(), 0);
    for (std::size_t row = 0; row < means.size(); ++row) {
        for (std::size_t slice = 0; slice < noiseSlices; ++slice) {
            const double own = sorted[(2 * slice + 1) * sorted.size() / (2 * noiseSlices)] *
                               (m_spread ? m_spreads[row] : 1);
            values[row] +=
                std::clamp(std::exp(m_numbers->centre() + m_numbers->unit() * means[row] + own),
                           m_domain.min, m_domain.max) /
                noiseSlices;
        }
    }
    return values;
}

EquationFit::Validation EquationFit::validate(const LinearPredictor& score) const
{
    HeldOut heldOut = crossValidate(fitter().problem(score.basis), score.fit, m_data.foldEnds);
    const Column& response = m_data.response;
    if (m_numbers) {
        std::vector<double> values = expected(heldOut.scores);
        return {explainedVariance(response.values, values, m_data.weights), std::move(values)};
    }
    const double baseline =
        logLossOfShares(response.values, response.levels.size(), m_data.weights);
    heldOut.scores.resize(response.levels.size() == 2 ? heldOut.scores.size() : 0);
    std::ranges::for_each(heldOut.scores, [](double& value) { value = sigmoid(value); });
    return {baseline > 0 ? 1 - heldOut.loss / baseline : 0, std::move(heldOut.scores)};
}

} // namespace icr
