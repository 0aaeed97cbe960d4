#include "core/fit/NumericResponse.h"

#include "core/data/Summary.h"
#include "core/data/Weighting.h"
#include "core/fit/FitLimits.h"
#include "core/model/Distribution.h"

#include <numbers>
#include <numeric>

namespace icr {
namespace {

double meanOf(std::span<const double> values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

} // namespace

NumericResponse::NumericResponse(const std::vector<double>& observed, const Domain& domain,
                                 std::span<const double> weights)
    : m_observed(observed), m_weights(weights), m_domain(domain), m_centre(meanOf(observed))
{
    const auto count = static_cast<double>(observed.size());
    const auto [low, high] = std::ranges::minmax(observed);
    m_constant = low == high;
    if (m_constant) {
        m_centre = low;
    } else {
        double squares = 0;
        for (const double value : observed) {
            squares += std::pow((value - m_centre) / (high - low), 2);
        }
        m_unit = (high - low) * std::sqrt(squares / count);
    }
    const double total = totalWeight(weights, observed.size());
    for (const double value : observed) {
        if (value <= domain.min || value >= domain.max) {
            m_shareAtEnds += weightIn(weights, m_values.size()) / total;
        }
        m_values.push_back((value - m_centre) / m_unit);
    }
}

int NumericResponse::roundsNeeded(double dispersion) const
{
    if (m_constant || dispersion < 1e-9) {
        return 0;
    }
    if (m_shareAtEnds >= 0.01 || (m_domain.whole && std::sqrt(dispersion) * m_unit < 2)) {
        return 25;
    }
    // Once is enough to take the steps out of the residuals' distribution.
    return m_domain.whole ? 1 : 0;
}

double NumericResponse::imputeCensored(std::span<const double> means, double dispersion,
                                       std::span<const double> spreads)
{
    const double half = m_domain.whole ? 0.5 : 0;
    double squares = 0;
    for (std::size_t row = 0; row < m_values.size(); ++row) {
        const double seen = m_observed[row];
        const double from = seen <= m_domain.min ? -Domain::unbounded : seen - half;
        const double to = seen >= m_domain.max ? Domain::unbounded : seen + half;
        if (from < to) {
            const double deviation = std::sqrt(dispersion) * (spreads.empty() ? 1 : spreads[row]);
            const auto score = [&](double x) {
                return ((x - m_centre) / m_unit - means[row]) / deviation;
            };
            // Multiples of the golden ratio spread evenly over any set of rows.
            const double turns = static_cast<double>(row + 1) * std::numbers::phi;
            const double value =
                means[row] + deviation * Distribution().quantileWithin(score(from), score(to),
                                                                       turns - std::floor(turns));
            squares += std::pow((value - std::exchange(m_values[row], value)) / deviation, 2);
        }
    }
    return std::sqrt(squares / static_cast<double>(m_values.size()));
}

std::vector<double> NumericResponse::expected(std::span<const double> means) const
{
    std::vector<double> noises{0};
    if (m_shareAtEnds >= 0.01) {
        std::vector<double> residuals(means.size());
        std::ranges::transform(m_values, means, residuals.begin(), std::minus());
        residuals = sortedByWeight(std::move(residuals), m_weights);
        noises.clear();
        for (std::size_t slice = 0; slice < noiseSlices; ++slice) {
            noises.push_back(residuals[(2 * slice + 1) * residuals.size() / (2 * noiseSlices)]);
        }
    }
    std::vector<double> result;
    for (const double mean : means) {
        double sum = 0;
        for (const double noise : noises) {
            sum += std::clamp(m_centre + m_unit * (mean + noise), m_domain.min, m_domain.max);
        }
        result.push_back(sum / static_cast<double>(noises.size()));
    }
    return result;
}

double explainedVariance(std::span<const double> observed, std::span<const double> predicted,
                         std::span<const double> weights)
{
    // In standard deviations, so that the squares of huge values do not overflow.
    const Summary summary = summarize({observed.begin(), observed.end()}, weights);
    double total = 0;
    double left = 0;
    for (std::size_t row = 0; row < observed.size(); ++row) {
        total +=
            weightIn(weights, row) * std::pow((observed[row] - summary.mean) / summary.scale(), 2);
        left += weightIn(weights, row) *
                std::pow((observed[row] - predicted[row]) / summary.scale(), 2);
    }
    return total > 0 ? 1 - left / total : 0;
}

double logLossOfShares(std::span<const double> codes, std::size_t levelCount,
                       std::span<const double> weights)
{
    std::vector<double> counts(levelCount, 0);
    for (std::size_t row = 0; row < codes.size(); ++row) {
        counts[static_cast<std::size_t>(codes[row])] += weightIn(weights, row);
    }
    const double total = totalWeight(weights, codes.size());
    double loss = 0;
    for (const double count : counts) {
        loss -= count > 0 ? count * std::log(count / total) : 0;
    }
    return loss;
}

} // namespace icr
