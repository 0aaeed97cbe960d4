#include "core/fit/TrendLimits.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

/// On each interval a spline's slope is a parabola, which lies between its three Bernstein
/// coefficients. Gives those, from left to right, with shared ends once.
std::vector<double> slopeBounds(const Spline& spline)
{
    std::vector<double> bounds{spline.slopeAtStart()};
    for (std::size_t at = 0; at + 1 < spline.knots.size(); ++at) {
        const double half = (spline.knots[at + 1] - spline.knots[at]) / 2;
        bounds.push_back(bounds.back() + half * spline.curvatures[at]);
        bounds.push_back(bounds.back() + half * spline.curvatures[at + 1]);
    }
    return bounds;
}

} // namespace

TrendLimits::TrendLimits(const AdditiveProblem& problem) : m_cutCount(problem.cutCount())
{
    const std::size_t size = problem.size();
    std::vector<double> entries;
    for (const BasisTerm& term : problem.basis.terms()) {
        if (term.trend == Trend::Free) {
            continue;
        }
        std::vector<std::vector<double>> ofBends(term.bends.size());
        std::ranges::transform(term.bends, ofBends.begin(), slopeBounds);
        const double sign = term.trend == Trend::Rises ? 1 : -1;
        for (std::size_t at = 0; at < (ofBends.empty() ? 1 : ofBends.front().size()); ++at) {
            entries.resize(entries.size() + size);
            double* own = &entries[entries.size() - size + term.first];
            own[0] = sign;
            for (std::size_t bend = 0; bend < ofBends.size(); ++bend) {
                own[bend + 1] = sign * term.unit * ofBends[bend][at];
            }
        }
    }
    m_limits = Matrix(size, entries.size() / size, entries);
}

// Hildreth's method (1957): each limit in turn pushes just hard enough to be met.
std::vector<double> TrendLimits::restrain(std::span<const double> from, std::vector<double> step,
                                          const Matrix& curvature) const
{
    constexpr int mostSweeps = 20'000;
    const std::size_t count = m_limits.columns();
    if (count == 0) {
        return step;
    }
    Matrix end(step.size(), 1, from);
    end.addBlock(0, 0, Matrix(step.size(), 1, step));
    std::vector<double> slack = crossProduct(m_limits, end).release();
    if (std::ranges::min(slack) >= 0) {
        return step;
    }
    const Matrix moves = solve(curvature, m_limits);
    const Matrix coupling = crossProduct(m_limits, moves);
    Matrix pushes(count, 1);
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        double largest = 0;
        for (std::size_t at = 0; at < count; ++at) {
            const double change = std::max(-pushes(at, 0), -slack[at] / coupling(at, at));
            pushes(at, 0) += change;
            largest = std::max(largest, std::abs(change) * coupling(at, at));
            for (std::size_t other = 0; other < count; ++other) {
                slack[other] += change * coupling(other, at);
            }
        }
        if (largest < 1e-10) {
            break;
        }
    }
    Matrix result = product(moves, pushes);
    result.addBlock(0, 0, Matrix(step.size(), 1, step));
    return std::move(result).release();
}

void TrendLimits::move(std::span<double> coefficients, std::vector<double> step,
                       const Matrix& curvature) const
{
    std::ranges::transform(coefficients, restrain(coefficients, std::move(step), curvature),
                           coefficients.begin(), std::plus());
    const auto cuts = coefficients.last(m_cutCount);
    for (std::size_t cut = 1; cut < cuts.size(); ++cut) {
        cuts[cut] = std::max(cuts[cut], cuts[cut - 1] + 1e-4);
    }
}

} // namespace icr
