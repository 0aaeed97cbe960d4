#include "core/fit/HiddenLogits.h"

#include "core/kernels/Kernels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace icr {

namespace {

constexpr int quadratureReach = 7;
constexpr double quadratureSpacing = 0.6;
/// As in the equation's text.
constexpr double chanceFloor = 1e-12;

/// One row's chances with the term integrated out, and their derivatives by the parameters: the
/// scale, the relief and the offsets.
class MarginalChances {
public:
    explicit MarginalChances(const HiddenLogitProblem& problem)
        : m_problem(problem), m_levels(problem.chances.columns()), m_chances(m_levels),
          m_own(m_levels), m_ordinary(m_levels), m_slopes(m_levels, 2 + problem.loadings.size())
    {
        double total = 0;
        for (int step = -quadratureReach; step <= quadratureReach; ++step) {
            total += m_weights.emplace_back(std::exp(-std::pow(step * quadratureSpacing, 2) / 2));
        }
        std::ranges::for_each(m_weights, [&](double& weight) { weight /= total; });
    }

    void compute(std::size_t row, const std::vector<double>& parameters)
    {
        std::ranges::fill(m_chances, 0);
        std::fill_n(m_slopes.data(), m_slopes.rows() * m_slopes.columns(), 0);
        double tail = 0;
        for (std::size_t level = m_levels; level-- > 0;) {
            const double own = m_problem.chances(row, level);
            tail += own;
            m_ordinary[level] =
                std::log(m_problem.cumulative
                             ? (tail + chanceFloor) / (std::max(1 - tail, 0.0) + chanceFloor)
                             : own + chanceFloor);
        }
        m_proxy = m_problem.proxies[row];
        for (std::size_t at = 0; at < m_weights.size(); ++at) {
            const double place = (static_cast<double>(at) - quadratureReach) * quadratureSpacing;
            const double shift =
                m_problem.means[row] + m_problem.deviations[row] * place - parameters[1] * m_proxy;
            m_problem.cumulative ? addCumulative(m_weights[at], shift, parameters)
                                 : addSoftmax(m_weights[at], shift, parameters);
        }
    }

    double chance(std::size_t level) const { return std::max(m_chances[level], chanceFloor); }
    double slope(std::size_t level, std::size_t parameter) const
    {
        return m_slopes(level, parameter);
    }

private:
    void addCumulative(double weight, double shift, const std::vector<double>& parameters)
    {
        m_chances[0] += weight;
        for (std::size_t level = 1; level < m_levels; ++level) {
            const double tail =
                1 / (1 + std::exp(-parameters[0] * m_ordinary[level] - parameters[2] - shift));
            m_chances[level] += weight * tail;
            m_chances[level - 1] -= weight * tail;
            const std::array byParameter{m_ordinary[level], -m_proxy, 1.0};
            for (std::size_t at = 0; at < byParameter.size(); ++at) {
                const double slope = weight * tail * (1 - tail) * byParameter[at];
                m_slopes(level, at) += slope;
                m_slopes(level - 1, at) -= slope;
            }
        }
    }

    void addSoftmax(double weight, double shift, const std::vector<double>& parameters)
    {
        const std::vector<double>& loadings = m_problem.loadings;
        for (std::size_t level = 0; level < m_levels; ++level) {
            m_own[level] =
                parameters[0] * m_ordinary[level] + parameters[2 + level] + loadings[level] * shift;
        }
        const double highest = std::ranges::max(m_own);
        double total = 0;
        for (double& own : m_own) {
            total += own = std::exp(own - highest);
        }
        double meanOrdinary = 0;
        double meanLoading = 0;
        for (std::size_t level = 0; level < m_levels; ++level) {
            m_own[level] /= total;
            meanOrdinary += m_own[level] * m_ordinary[level];
            meanLoading += m_own[level] * loadings[level];
        }
        for (std::size_t level = 0; level < m_levels; ++level) {
            const double mass = weight * m_own[level];
            m_chances[level] += mass;
            m_slopes(level, 0) += mass * (m_ordinary[level] - meanOrdinary);
            m_slopes(level, 1) -= mass * (loadings[level] - meanLoading) * m_proxy;
            for (std::size_t other = 0; other < m_levels; ++other) {
                m_slopes(level, 2 + other) += mass * ((other == level ? 1 : 0) - m_own[other]);
            }
        }
    }

    const HiddenLogitProblem& m_problem;
    std::size_t m_levels;
    std::vector<double> m_weights;
    std::vector<double> m_chances;
    std::vector<double> m_own;
    std::vector<double> m_ordinary;
    double m_proxy = 0;
    Matrix m_slopes;
};

} // namespace

HiddenLogits fitHiddenLogits(const HiddenLogitProblem& problem)
{
    const std::size_t rows = problem.means.size();
    std::vector<double> parameters(2 + problem.loadings.size());
    // A normal term flattens a sigmoid by about this factor.
    parameters[0] = std::sqrt(1 + std::numbers::pi / 8 * std::pow(problem.deviations[rows / 2], 2));
    parameters[1] = 1;
    MarginalChances marginal(problem);
    // Fisher scoring. The damping leaves alone what the rows do not decide.
    for (double moved = 1, round = 0; moved > 2e-3 && round < 25; ++round) {
        Matrix gradient(parameters.size(), 1);
        Matrix information(parameters.size(), parameters.size());
        for (std::size_t row = 0; row < rows; ++row) {
            marginal.compute(row, parameters);
            for (std::size_t level = 0; level < problem.chances.columns(); ++level) {
                for (std::size_t i = 0; i < parameters.size(); ++i) {
                    const double relative = marginal.slope(level, i) / marginal.chance(level);
                    gradient(i, 0) += problem.chances(row, level) * relative;
                    for (std::size_t j = 0; j < parameters.size(); ++j) {
                        information(i, j) += relative * marginal.slope(level, j);
                    }
                }
            }
        }
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            information(i, i) += 1e-5 * static_cast<double>(rows);
        }
        const std::vector<double> step = solve(information, gradient).release();
        moved = std::abs(std::ranges::max(step, {}, [](double own) { return std::abs(own); }));
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            parameters[i] += step[i] / std::max(moved, 1.0);
        }
        parameters[0] = std::max(parameters[0], 0.1);
    }
    return {parameters[0], parameters[1], {parameters.begin() + 2, parameters.end()}};
}

} // namespace icr
