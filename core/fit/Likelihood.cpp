#include "core/fit/Likelihood.h"

#include "core/fit/Matrix.h"
#include "core/kernels/Kernels.h"
#include "core/kernels/Lanes.h"

#include <map>
#include <numeric>
#include <utility>

namespace icr {
namespace {

constexpr double pseudoWeight = 0.1;

struct Softplus {
    explicit Softplus(double x)
    {
        const double small = std::exp(-std::abs(x));
        value = std::max(x, 0.0) + std::log1p(small);
        slope = (x > 0 ? 1 : small) / (1 + small);
        curvature = small / ((1 + small) * (1 + small));
    }

    double value;
    double slope;
    double curvature;
};

Matrix scoresOfRows(const AdditiveProblem& problem, std::span<const double> coefficients)
{
    const Basis& basis = problem.basis;
    const Matrix slopes(basis.width(), problem.scoreCount(), coefficients);
    Matrix scores(basis.rows(), problem.scoreCount());
    for (std::size_t at = 0; at < basis.rows(); at += batchSize) {
        Matrix design(std::min(batchSize, basis.rows() - at), basis.width());
        basis.fill(at, design.rows(), design.data());
        scores.addBlock(at, 0, product(design, slopes));
    }
    return scores;
}

/// Sums the loss and its derivatives over blocks of rows.
class Accumulator {
public:
    Accumulator(const AdditiveProblem& problem, std::span<const double> coefficients,
                bool derivatives)
        : m_problem(problem), m_width(problem.basis.width()), m_derivatives(derivatives),
          m_slopes(m_width, problem.scoreCount(), coefficients),
          m_cuts(coefficients.last(problem.cutCount()))
    {
        if (derivatives) {
            m_gradient.resize(problem.size());
            m_hessian = Matrix(problem.size(), problem.size());
        }
    }

    void add(RowRange rows, std::vector<double>* scores)
    {
        Matrix design;
        for (std::size_t at = rows.begin; at < rows.end && !m_problem.stop.stop_requested();
             at += batchSize) {
            const std::size_t count = std::min(batchSize, rows.end - at);
            if (design.rows() != count) {
                design = Matrix(count, m_width);
            }
            m_problem.basis.fill(at, count, design.data());
            m_firstRow = at;
            if (!m_problem.cases.weights.empty()) {
                m_cases = m_problem.cases.weights.subspan(at, count);
            }
            add(design, m_problem.response.subspan(at, count), scores);
        }
    }

    void add(const Matrix& design, std::span<const double> response, std::vector<double>* scores)
    {
        Matrix values = product(design, m_slopes);
        if (scores != nullptr) {
            scores->insert(scores->end(), values.data(), values.data() + values.rows());
        }
        switch (m_problem.family) {
        case Family::Gaussian:
            return addGaussian(design, response, values);
        case Family::Multinomial:
            return addMultinomial(design, response, values);
        case Family::OrderedLogit:
            return addOrdered(design, response, values);
        }
    }

    double loss() const { return m_loss; }

    Expansion finish()
    {
        addGathered();
        for (std::size_t column = 0; column < m_hessian.columns(); ++column) {
            for (std::size_t row = 0; row < column; ++row) {
                m_hessian(row, column) = m_hessian(column, row);
            }
        }
        return {m_loss, std::move(m_gradient), std::move(m_hessian).release()};
    }

private:
    void addGaussian(const Matrix& design, std::span<const double> response, Matrix& errors)
    {
        const bool even = m_problem.weights.empty() && m_cases.empty();
        std::vector<double> weights(response.size());
        for (std::size_t row = 0; row < response.size(); ++row) {
            const double error = errors(row, 0) - response[row];
            weights[row] = weightIn(m_problem.weights, m_firstRow + row) * weightIn(m_cases, row);
            errors(row, 0) = weights[row] * error;
            m_loss += errors(row, 0) * error / 2;
        }
        if (m_derivatives) {
            addGradient(design, errors);
            m_hessian.addBlock(0, 0, even ? gram(design) : gram(design, weights));
        }
    }

    /// From the scores of all levels but the first. Returns the loss.
    double turnIntoChances(Matrix& scores, std::span<const double> response) const
    {
        using enum Operation;
        const std::size_t count = response.size();
        const auto column = [&](std::size_t level) { return LaneBuffer{&scores(0, level), count}; };
        std::vector<double> room(2 * count);
        const LaneBuffer first{room.data(), count};
        const LaneBuffer second{room.data() + count, count};
        Lanes highest = Lanes::of(0);
        for (std::size_t level = 0; level < scores.columns(); ++level) {
            highest = compute(Max, highest, {column(level).column}, first);
        }
        double loss = 0;
        for (std::size_t row = 0; row < count; ++row) {
            const auto code = static_cast<std::size_t>(response[row]);
            loss +=
                weightIn(m_cases, row) * (highest[row] - (code > 0 ? scores(row, code - 1) : 0));
        }
        Lanes sum = compute(Exp, compute(Negate, highest, {}, second), {}, second);
        for (std::size_t level = 0; level < scores.columns(); ++level) {
            const LaneBuffer own = column(level);
            sum = compute(Add, sum,
                          compute(Exp, compute(Subtract, {own.column}, highest, own), {}, own),
                          second);
        }
        for (std::size_t level = 0; level < scores.columns(); ++level) {
            compute(Divide, {column(level).column}, sum, column(level));
        }
        return loss + dot(compute(Log, sum, {}, second),
                          m_cases.empty() ? Lanes::of(1) : Lanes{m_cases.data()}, count);
    }

    void addMultinomial(const Matrix& design, std::span<const double> response, Matrix& chances)
    {
        const std::size_t others = chances.columns();
        m_loss += turnIntoChances(chances, response);
        if (!m_derivatives) {
            return;
        }
        if (others < 3) {
            addCurvature(design, chances, m_cases);
        } else {
            gatherAlike(design, chances);
        }
        for (std::size_t row = 0; row < response.size(); ++row) {
            if (const auto code = static_cast<std::size_t>(response[row])) {
                chances(row, code - 1) -= 1;
            }
            for (std::size_t level = 0; level < others && !m_cases.empty(); ++level) {
                chances(row, level) *= m_cases[row];
            }
        }
        addGradient(design, chances);
    }

    void addCurvature(const Matrix& design, const Matrix& chances, std::span<const double> cases)
    {
        std::vector<double> weights(design.rows());
        for (std::size_t a = 0; a < chances.columns(); ++a) {
            for (std::size_t b = 0; b <= a; ++b) {
                for (std::size_t row = 0; row < weights.size(); ++row) {
                    weights[row] = weightIn(cases, row) * chances(row, a) *
                                   (a == b ? 1 - chances(row, a) : chances(row, b));
                }
                m_hessian.addBlock(a * m_width, b * m_width, gram(design, weights),
                                   a == b ? 1 : -1);
            }
        }
    }

    /// The curvature takes a pass for each pair of levels, so equal rows go through it together.
    void gatherAlike(const Matrix& design, const Matrix& chances)
    {
        std::vector<double> key(m_width + chances.columns());
        for (std::size_t row = 0; row < design.rows(); ++row) {
            for (std::size_t at = 0; at < key.size(); ++at) {
                key[at] = at < m_width ? design(row, at) : chances(row, at - m_width);
            }
            m_alike[key] += weightIn(m_cases, row);
        }
        if (m_alike.size() >= batchSize) {
            addGathered();
        }
    }

    void addGathered()
    {
        Matrix design(m_alike.size(), m_width);
        Matrix chances(m_alike.size(), m_slopes.columns());
        std::vector<double> cases;
        for (const auto& [key, weight] : std::exchange(m_alike, {})) {
            for (std::size_t at = 0; at < key.size(); ++at) {
                (at < m_width ? design(cases.size(), at) : chances(cases.size(), at - m_width)) =
                    key[at];
            }
            cases.push_back(weight);
        }
        if (!cases.empty()) {
            addCurvature(design, chances, cases);
        }
    }

    /// sigmoid(s - a) - sigmoid(s - b) = sigmoid(s - a) sigmoid(b - s) (1 - exp(a - b)), so the
    /// loss is two logistic terms and one in the gap between the cuts.
    void addOrdered(const Matrix& design, std::span<const double> response, const Matrix& scores)
    {
        Matrix slopes(response.size(), 1);
        Matrix byCut(response.size(), m_cuts.size());
        std::vector<double> weights(response.size());
        std::vector<double> counts(m_cuts.size() + 1);
        for (std::size_t row = 0; row < response.size(); ++row) {
            const auto code = static_cast<std::size_t>(response[row]);
            const double weight = weightIn(m_cases, row);
            counts[code] += weight;
            for (std::size_t cut = std::max<std::size_t>(code, 1) - 1;
                 cut <= code && cut < m_cuts.size(); ++cut) {
                const double sign = cut < code ? -1 : 1;
                const Softplus term(sign * (scores(row, 0) - m_cuts[cut]));
                m_loss += weight * term.value;
                if (m_derivatives) {
                    slopes(row, 0) += weight * sign * term.slope;
                    weights[row] += byCut(row, cut) = weight * term.curvature;
                    m_gradient[m_width + cut] -= weight * sign * term.slope;
                    m_hessian(m_width + cut, m_width + cut) += weight * term.curvature;
                }
            }
        }
        addGaps(counts);
        if (m_derivatives) {
            addGradient(design, slopes);
            m_hessian.addBlock(0, 0, gram(design, weights));
            m_hessian.addBlock(m_width, 0, crossProduct(byCut, design), -1);
        }
    }

    void addGaps(const std::vector<double>& counts)
    {
        for (std::size_t cut = 1; cut < m_cuts.size(); ++cut) {
            const double width = m_cuts[cut] - m_cuts[cut - 1];
            m_loss -= counts[cut] * std::log(-std::expm1(-width));
            if (m_derivatives) {
                const double slope = 1 / std::expm1(width);
                const double curvature = counts[cut] * slope * (1 + slope);
                const std::size_t at = m_width + cut;
                m_gradient[at] -= counts[cut] * slope;
                m_gradient[at - 1] += counts[cut] * slope;
                m_hessian(at, at) += curvature;
                m_hessian(at - 1, at - 1) += curvature;
                m_hessian(at, at - 1) -= curvature;
            }
        }
    }

    void addGradient(const Matrix& design, const Matrix& byScore)
    {
        const std::vector<double> part = crossProduct(design, byScore).release();
        std::transform(part.begin(), part.end(), m_gradient.begin(), m_gradient.begin(),
                       std::plus());
    }

    const AdditiveProblem& m_problem;
    std::size_t m_width;
    bool m_derivatives;
    /// Of the block in hand.
    std::size_t m_firstRow = 0;
    std::span<const double> m_cases;
    Matrix m_slopes;
    std::span<const double> m_cuts;
    double m_loss = 0;
    std::vector<double> m_gradient;
    /// Only the lower triangle is complete.
    Matrix m_hessian;
    /// The weight of each row of the design with its chances, until it enters the curvature.
    std::map<std::vector<double>, double> m_alike;
};

} // namespace

void Expansion::add(const Expansion& other, double factor)
{
    const auto plus = [&](double a, double b) { return a + factor * b; };
    gradient.resize(other.gradient.size());
    hessian.resize(other.hessian.size());
    loss += factor * other.loss;
    std::ranges::transform(gradient, other.gradient, gradient.begin(), plus);
    std::ranges::transform(hessian, other.hessian, hessian.begin(), plus);
}

Expansion expandLoss(const AdditiveProblem& problem, std::span<const double> coefficients,
                     RowRange rows)
{
    Accumulator sum(problem, coefficients, true);
    sum.add(rows, nullptr);
    return sum.finish();
}

Expansion expandPseudoRows(const AdditiveProblem& problem, std::span<const double> coefficients)
{
    Accumulator sum(problem, coefficients, true);
    if (problem.family != Family::Gaussian) {
        Matrix design(problem.levelCount, problem.basis.width());
        std::fill_n(design.data(), design.rows(), 1.0);
        std::vector<double> codes(problem.levelCount);
        std::iota(codes.begin(), codes.end(), 0.0);
        sum.add(design, codes, nullptr);
    }
    Expansion result;
    result.add(sum.finish(), pseudoWeight);
    return result;
}

Matrix chancesOfRows(const AdditiveProblem& problem, std::span<const double> coefficients)
{
    const Matrix scores = scoresOfRows(problem, coefficients);
    const auto cuts = coefficients.last(problem.cutCount());
    Matrix chances(scores.rows(), problem.levelCount);
    for (std::size_t row = 0; row < scores.rows(); ++row) {
        if (problem.family == Family::OrderedLogit) {
            chances(row, 0) = 1;
            for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
                chances(row, cut) -= chances(row, cut + 1) = sigmoid(scores(row, 0) - cuts[cut]);
            }
            continue;
        }
        double sum = chances(row, 0) = 1;
        for (std::size_t level = 1; level < problem.levelCount; ++level) {
            sum += chances(row, level) = std::exp(std::min(scores(row, level - 1), 600.0));
        }
        for (std::size_t level = 0; level < problem.levelCount; ++level) {
            chances(row, level) /= sum;
        }
    }
    return chances;
}

RowSlopes slopesOfRows(const AdditiveProblem& problem, std::span<const double> coefficients)
{
    const bool gaussian = problem.family == Family::Gaussian;
    const Matrix values =
        gaussian ? scoresOfRows(problem, coefficients) : chancesOfRows(problem, coefficients);
    RowSlopes slopes{Matrix(values.rows(), problem.scoreCount()),
                     Matrix(values.rows(), problem.scoreCount())};
    for (std::size_t row = 0; row < values.rows(); ++row) {
        const double seen = problem.response[row];
        if (gaussian) {
            slopes.second(row, 0) = problem.weights.empty() ? 1 : problem.weights[row];
            slopes.first(row, 0) = slopes.second(row, 0) * (values(row, 0) - seen);
        } else if (problem.family == Family::Multinomial) {
            for (std::size_t level = 1; level < problem.levelCount; ++level) {
                const double chance = values(row, level);
                slopes.first(row, level - 1) =
                    chance - (seen == static_cast<double>(level) ? 1 : 0);
                slopes.second(row, level - 1) = chance * (1 - chance);
            }
        } else {
            double below = 0;
            double above = 0;
            for (std::size_t level = 0; level < problem.levelCount; ++level) {
                below += static_cast<double>(level) < seen ? values(row, level) : 0;
                above += static_cast<double>(level) > seen ? values(row, level) : 0;
            }
            slopes.first(row, 0) = above - below;
            slopes.second(row, 0) = above * (1 - above) + below * (1 - below);
        }
        for (std::size_t score = 0; score < problem.scoreCount(); ++score) {
            slopes.first(row, score) *= problem.cases[row];
            slopes.second(row, score) *= problem.cases[row];
        }
    }
    return slopes;
}

double measureLoss(const AdditiveProblem& problem, std::span<const double> coefficients,
                   RowRange rows, std::vector<double>& scores)
{
    const std::size_t before = scores.size();
    Accumulator sum(problem, coefficients, false);
    sum.add(rows, &scores);
    scores.resize(before + rows.end - rows.begin);
    return sum.loss();
}

} // namespace icr
