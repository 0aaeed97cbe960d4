#include "core/fit/Matrix.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace icr {
namespace {

using Eigen::Index;

Eigen::Map<const Eigen::MatrixXd> view(const Matrix& matrix)
{
    return {matrix.data(), static_cast<Index>(matrix.rows()), static_cast<Index>(matrix.columns())};
}

Eigen::Map<Eigen::MatrixXd> edit(Matrix& matrix)
{
    return {matrix.data(), static_cast<Index>(matrix.rows()), static_cast<Index>(matrix.columns())};
}

} // namespace

void Matrix::addBlock(std::size_t row, std::size_t column, const Matrix& block, double factor)
{
    for (std::size_t across = 0; across < block.columns(); ++across) {
        for (std::size_t down = 0; down < block.rows(); ++down) {
            (*this)(row + down, column + across) += factor * block(down, across);
        }
    }
}

Matrix product(const Matrix& a, const Matrix& b)
{
    Matrix result(a.rows(), b.columns());
    edit(result).noalias() = view(a) * view(b);
    return result;
}

Matrix crossProduct(const Matrix& a, const Matrix& b)
{
    Matrix result(a.columns(), b.columns());
    edit(result).noalias() = view(a).transpose() * view(b);
    return result;
}

Matrix gram(const Matrix& a)
{
    Matrix result(a.columns(), a.columns());
    auto entries = edit(result);
    entries.selfadjointView<Eigen::Lower>().rankUpdate(view(a).transpose());
    for (std::size_t column = 0; column < result.columns(); ++column) {
        for (std::size_t row = 0; row < column; ++row) {
            result(row, column) = result(column, row);
        }
    }
    return result;
}

Matrix gram(const Matrix& a, std::span<const double> weights)
{
    const Eigen::ArrayXd roots =
        Eigen::Map<const Eigen::ArrayXd>(weights.data(), std::ssize(weights)).sqrt();
    Matrix scaled = a;
    edit(scaled).array().colwise() *= roots;
    return gram(scaled);
}

Matrix solve(const Matrix& a, const Matrix& b)
{
    Matrix result(b.rows(), b.columns());
    edit(result) = Eigen::LDLT<Eigen::MatrixXd>(view(a)).solve(view(b));
    return result;
}

Matrix inverse(const Matrix& a)
{
    Matrix identity(a.rows(), a.rows());
    for (std::size_t at = 0; at < a.rows(); ++at) {
        identity(at, at) = 1;
    }
    return solve(a, identity);
}

// With precision = P' L D L' P, x = P' L^-T D^-1/2 z.
Matrix correlate(const Matrix& precision, const Matrix& normals)
{
    const Eigen::LDLT<Eigen::MatrixXd> factors(view(precision));
    Matrix result = normals;
    auto x = edit(result);
    x.array().colwise() /= factors.vectorD().array().max(1e-12).sqrt();
    factors.matrixU().solveInPlace(x);
    x = factors.transpositionsP().transpose() * x;
    return result;
}

Matrix submatrix(const Matrix& a, std::span<const std::size_t> rows,
                 std::span<const std::size_t> columns)
{
    Matrix result(rows.size(), columns.size());
    for (std::size_t column = 0; column < columns.size(); ++column) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            result(row, column) = a(rows[row], columns[column]);
        }
    }
    return result;
}

} // namespace icr
