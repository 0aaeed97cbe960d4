#include "core/learn/Regression.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace icr {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Keeps the equations solvable under collinearity and separation, and moves no honest fit.
constexpr double leastRidge = 1e-8;

/// Columns of mean 0 and standard deviation 1, after a first column of ones.
class Standardised {
public:
    Standardised(const Design& design, std::size_t rows)
        : m_matrix(static_cast<Index>(rows), std::ssize(design) + 1),
          m_means(VectorXd::Zero(m_matrix.cols())), m_scales(VectorXd::Ones(m_matrix.cols()))
    {
        m_matrix.col(0).setOnes();
        for (Index at = 1; at < m_matrix.cols(); ++at) {
            const Eigen::Map<const VectorXd> given(design[static_cast<std::size_t>(at - 1)].data(),
                                                   m_matrix.rows());
            auto column = m_matrix.col(at);
            if (given.minCoeff() == given.maxCoeff()) {
                column.setZero();
                continue;
            }
            // Divided first, so that neither the sum nor the squares overflow.
            const double largest = given.cwiseAbs().maxCoeff();
            column = given / largest;
            const double mean = column.mean();
            column.array() -= mean;
            const double deviation = column.norm() / std::sqrt(static_cast<double>(rows));
            column /= deviation;
            m_means[at] = mean * largest;
            m_scales[at] = deviation * largest;
        }
    }

    const MatrixXd& matrix() const { return m_matrix; }

    VectorXd penalties(Ridge ridge) const
    {
        VectorXd result = VectorXd::Constant(m_matrix.cols(), leastRidge);
        for (Index at = 1; at < result.size(); ++at) {
            const double scale = ridge.units == Ridge::Units::Original ? m_scales[at] : 1;
            result[at] += std::min(ridge.strength / scale / scale, 1e100);
        }
        return result;
    }

    LinearScore restore(const VectorXd& coefficients) const
    {
        LinearScore score{coefficients[0]};
        for (Index at = 1; at < coefficients.size(); ++at) {
            score.slopes.push_back(coefficients[at] / m_scales[at]);
            score.intercept -= score.slopes.back() * m_means[at];
        }
        return score;
    }

private:
    MatrixXd m_matrix;
    VectorXd m_means;
    VectorXd m_scales;
};

MatrixXd crossProduct(const MatrixXd& a, const MatrixXd& b)
{
    return a.transpose() * b;
}

VectorXd solve(const MatrixXd& positiveDefinite, const VectorXd& right)
{
    return positiveDefinite.ldlt().solve(right);
}

/// The penalised negative log-likelihood, with one column of coefficients for each level from 1.
class LogitLoss {
public:
    LogitLoss(const MatrixXd& design, std::span<const double> codes, Index others,
              VectorXd penalties)
        : m_design(design), m_observed(MatrixXd::Zero(design.rows(), others)),
          m_penalties(std::move(penalties))
    {
        for (Index row = 0; row < design.rows(); ++row) {
            if (const auto code = static_cast<Index>(codes[static_cast<std::size_t>(row)])) {
                m_observed(row, code - 1) = 1;
            }
        }
    }

    double moveTo(const MatrixXd& coefficients)
    {
        m_coefficients = coefficients;
        m_chances = m_design * coefficients;
        double loss = m_penalties.dot(coefficients.cwiseAbs2().rowwise().sum()) / 2 -
                      m_chances.cwiseProduct(m_observed).sum();
        for (Index row = 0; row < m_chances.rows(); ++row) {
            const double highest = std::max(0.0, m_chances.row(row).maxCoeff());
            double sum = std::exp(-highest);
            for (double& score : m_chances.row(row)) {
                sum += score = std::exp(score - highest);
            }
            m_chances.row(row) /= sum;
            loss += highest + std::log(sum);
        }
        return loss;
    }

    MatrixXd newtonStep() const
    {
        const Index width = m_design.cols();
        const Index others = m_observed.cols();
        MatrixXd hessian(width * others, width * others);
        for (Index a = 0; a < others; ++a) {
            for (Index b = 0; b <= a; ++b) {
                const VectorXd weights =
                    m_chances.col(a).array() * ((a == b ? 1.0 : 0.0) - m_chances.col(b).array());
                const MatrixXd block = crossProduct(m_design, weights.asDiagonal() * m_design);
                hessian.block(a * width, b * width, width, width) = block;
                hessian.block(b * width, a * width, width, width) = block;
            }
            hessian.diagonal().segment(a * width, width) += m_penalties;
        }
        const MatrixXd gradient = crossProduct(m_design, m_chances - m_observed) +
                                  m_penalties.asDiagonal() * m_coefficients;
        return solve(hessian, gradient.reshaped()).reshaped(width, others);
    }

private:
    const MatrixXd& m_design;
    MatrixXd m_observed;
    VectorXd m_penalties;
    MatrixXd m_coefficients;
    MatrixXd m_chances;
};

} // namespace

std::vector<LinearScore> fitLogits(const Design& design, std::span<const double> codes,
                                   std::size_t levelCount, Ridge ridge)
{
    const Standardised x(design, codes.size());
    const auto others = static_cast<Index>(levelCount - 1);
    LogitLoss loss(x.matrix(), codes, others, x.penalties(ridge));
    MatrixXd coefficients = MatrixXd::Zero(x.matrix().cols(), others);
    double current = loss.moveTo(coefficients);
    for (int iteration = 0; iteration < 60; ++iteration) {
        MatrixXd step = loss.newtonStep();
        double next = loss.moveTo(coefficients - step);
        for (int halving = 0; halving < 30 && !(next <= current); ++halving) {
            step /= 2;
            next = loss.moveTo(coefficients - step);
        }
        if (!(next <= current)) {
            break;
        }
        coefficients -= step;
        if (std::exchange(current, next) - next < 1e-11 * (1 + next)) {
            break;
        }
    }
    std::vector<LinearScore> scores;
    for (Index level = 0; level < others; ++level) {
        scores.push_back(x.restore(coefficients.col(level)));
    }
    return scores;
}

} // namespace icr
