#include "core/fit/ProbabilityTable.h"

#include "core/fit/Likelihood.h"
#include "core/model/Distribution.h"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

namespace icr {
namespace {

constexpr std::size_t mostTableCells = 256;

/// The prior counts as 1/2, 1, 2, 4, ... rows. The last is as good as no table.
constexpr std::size_t weightCount = 19;
constexpr double leastChance = 1e-6;

double weightAt(std::size_t place)
{
    return std::ldexp(0.5, static_cast<int>(place));
}

/// log(x (x + 1) ... (x + count - 1))
double logRising(double x, double count)
{
    using Fast = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return count == 0 ? 0 : boost::math::lgamma(x + count, Fast()) - boost::math::lgamma(x, Fast());
}

} // namespace

std::optional<ProbabilityTable> ProbabilityTable::of(const PredictorFitter& fitter)
{
    std::size_t cells = 1;
    for (const Regressor& parent : fitter.parents) {
        cells *= parent.column().levels.size();
        if (parent.column().levels.size() < 2 || parent.line.trend != Trend::Free ||
            cells > mostTableCells) {
            return std::nullopt;
        }
    }
    if (fitter.levelCount == 0 || cells == 1 || cells * fitter.levelCount > 3 * mostTableCells) {
        return std::nullopt;
    }
    return ProbabilityTable(fitter, cells);
}

ProbabilityTable::ProbabilityTable(const PredictorFitter& fitter, std::size_t cells)
    : m_fitter(fitter), m_cellOfRow(fitter.response.size(), 0), m_counts(cells, fitter.levelCount),
      m_totals(cells, 0)
{
    // The last parent's level changes fastest.
    std::size_t run = cells;
    for (const Regressor& parent : fitter.parents) {
        const Column& column = parent.column();
        run /= column.levels.size();
        for (std::size_t row = 0; row < m_cellOfRow.size(); ++row) {
            m_cellOfRow[row] += run * static_cast<std::size_t>(column.values[row]);
        }
        Column codes{column.name, column.kind, column.levels};
        for (std::size_t cell = 0; cell < cells; ++cell) {
            codes.values.push_back(static_cast<double>(cell / run % column.levels.size()));
        }
        m_cells.emplace_back(std::move(codes), parent.line.expression, Trend::Free, cells);
    }
    for (std::size_t row = 0; row < m_cellOfRow.size(); ++row) {
        m_counts(m_cellOfRow[row], static_cast<std::size_t>(fitter.response[row])) +=
            fitter.cases[row];
        m_totals[m_cellOfRow[row]] += fitter.cases[row];
    }
}

Matrix ProbabilityTable::expectedBy(const LinearPredictor& score,
                                    std::span<const double> coefficients) const
{
    std::vector<Column> products;
    products.reserve(score.form.products.size());
    for (const InteractionTerm& product : score.form.products) {
        products.push_back(valuesOf(product, m_cells));
    }
    Basis basis(cellCount());
    for (BasisTerm term : score.basis.terms()) {
        const std::size_t at = basis.terms().size();
        term.column = at < m_cells.size() ? &m_cells[at].column() : &products[at - m_cells.size()];
        term.bendValues.reset();
        basis.add(std::move(term));
    }
    Matrix chances = chancesOfRows(m_fitter.problem(basis), coefficients);
    std::for_each_n(chances.data(), cellCount() * chances.columns(),
                    [](double& p) { p = std::max(p, leastChance); });
    return chances;
}

std::vector<double> ProbabilityTable::evidence(const Matrix& expected) const
{
    std::vector<double> sums(weightCount, 0);
    for (std::size_t at = 0; at < weightCount; ++at) {
        for (std::size_t cell = 0; cell < cellCount(); ++cell) {
            sums[at] -= logRising(weightAt(at), m_totals[cell]);
            for (std::size_t level = 0; level < m_counts.columns(); ++level) {
                sums[at] += logRising(weightAt(at) * expected(cell, level), m_counts(cell, level));
            }
        }
    }
    return sums;
}

bool ProbabilityTable::isNeededBeside(const Matrix& expected) const
{
    const std::vector<double> sums = evidence(expected);
    return std::ranges::max(sums) - sums.back() > std::log(m_fitter.people()) / 2;
}

double ProbabilityTable::bestWeight(const Matrix& expected) const
{
    const std::vector<double> sums = evidence(expected);
    return weightAt(static_cast<std::size_t>(std::ranges::max_element(sums) - sums.begin()));
}

Expression ProbabilityTable::expression(const Matrix& expected) const
{
    const double weight = bestWeight(expected);
    Matrix chances = m_counts;
    chances.addBlock(0, 0, expected, weight);
    return expressionOf(chances, 0.02);
}

Expression ProbabilityTable::draw(const Matrix& expected, std::span<const double> evidence,
                                  Random& random) const
{
    // The largest log-likelihood plus Gumbel noise is a draw from the posterior.
    std::vector<double> noisy(evidence.begin(), evidence.end());
    std::ranges::for_each(noisy,
                          [&](double& sum) { sum -= std::log(-std::log(random.uniform())); });
    const double weight =
        weightAt(static_cast<std::size_t>(std::ranges::max_element(noisy) - noisy.begin()));
    Matrix chances = m_counts;
    chances.addBlock(0, 0, expected, weight);
    std::for_each_n(chances.data(), cellCount() * chances.columns(), [&](double& shape) {
        shape = 1e-9 * shape + Distribution{NoiseLaw::Gamma, shape}.quantile(random.uniform());
    });
    return expressionOf(chances, 0);
}

Matrix ProbabilityTable::heldOut(const Matrix& expected) const
{
    const double weight = bestWeight(expected);
    Matrix chances(m_cellOfRow.size(), m_counts.columns());
    for (std::size_t row = 0; row < chances.rows(); ++row) {
        const std::size_t cell = m_cellOfRow[row];
        // Of a counted row, one person is left out.
        const double one = m_fitter.cases.groupEnds.empty() ? std::min(m_fitter.cases[row], 1.0)
                                                            : m_fitter.cases[row];
        for (std::size_t level = 0; level < chances.columns(); ++level) {
            const double own = m_fitter.response[row] == static_cast<double>(level) ? one : 0;
            chances(row, level) = (m_counts(cell, level) - own + weight * expected(cell, level)) /
                                  (m_totals[cell] - one + weight);
        }
    }
    return chances;
}

/// Each row is scaled to add up to 1. A chance is rounded by at most `precision` of its distance
/// from 0 and 1.
Expression ProbabilityTable::expressionOf(const Matrix& chances, double precision) const
{
    const std::size_t levels = chances.columns();
    std::vector<double> sums(cellCount(), 0);
    for (std::size_t at = 0; at < cellCount() * levels; ++at) {
        sums[at % cellCount()] += chances.data()[at];
    }
    std::vector<Expression> ofLevels;
    for (std::size_t level = levels == 2 ? 1 : 0; level < levels; ++level) {
        std::vector<Expression> parts;
        for (std::size_t cell = 0; cell < cellCount(); ++cell) {
            const double p =
                std::clamp(chances(cell, level) / sums[cell], leastChance, 1 - leastChance);
            parts.emplace_back(roundWithin(
                p, std::min(precision * std::min(p, 1 - p), 1e-3 / static_cast<double>(levels))));
        }
        for (std::size_t left = m_cells.size(); left-- > 0;) {
            const auto& parent = m_cells[left];
            const std::size_t count = parent.column().levels.size();
            std::vector<Expression> picks;
            for (std::size_t at = 0; at < parts.size(); at += count) {
                std::vector arguments{parent.line.expression};
                std::ranges::move(std::span(parts).subspan(at, count),
                                  std::back_inserter(arguments));
                picks.push_back(Expression::call("pick", arguments));
            }
            parts = std::move(picks);
        }
        ofLevels.push_back(std::move(parts.front()));
    }
    return Expression::call(levels == 2 ? "bernoulli" : "categorical", ofLevels);
}

} // namespace icr
