#include "core/fit/Matrix.h"
#include "core/kernels/ColumnKernels.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <optional>

namespace icr {
namespace {

using Eigen::Index;

constexpr std::size_t side = ProductTile().size();

Eigen::Map<const Eigen::MatrixXd> view(const Matrix& matrix)
{
    return {matrix.data(), static_cast<Index>(matrix.rows()), static_cast<Index>(matrix.columns())};
}

Eigen::Map<Eigen::MatrixXd> edit(Matrix& matrix)
{
    return {matrix.data(), static_cast<Index>(matrix.rows()), static_cast<Index>(matrix.columns())};
}

/// a' b. If that is symmetric, only half of it is computed.
Matrix sumProducts(const Matrix& a, const Matrix& b, bool symmetric)
{

    constexpr std::size_t rowsInCache = 512;
    const auto kernel = fastestKernels().sumProducts;
    const std::size_t rows = a.rows();
    Matrix result(a.columns(), b.columns());
    for (std::size_t row = 0; row < rows; row += rowsInCache) {
        for (std::size_t j = 0; j < b.columns(); j += side) {
            for (std::size_t i = symmetric ? j : 0; i < a.columns(); i += side) {
                const ProductTile tile = kernel({a.data() + i * rows + row, a.columns() - i, rows},
                                                {b.data() + j * rows + row, b.columns() - j, rows},
                                                std::min(rowsInCache, rows - row));
                for (std::size_t across = 0; across < std::min(side, b.columns() - j); ++across) {
                    for (std::size_t down = 0; down < std::min(side, a.columns() - i); ++down) {
                        result(i + down, j + across) += tile[down][across];
                    }
                }
            }
        }
    }
    for (std::size_t column = 0; column < result.columns() && symmetric; ++column) {
        for (std::size_t row = 0; row < column; ++row) {
            result(row, column) = result(column, row);
        }
    }
    return result;
}

/// Finishes one tile of the solution of U' x = b, given the products of all rows above it.
void finishTile(const Matrix& u, Matrix& x, std::size_t top, std::size_t left,
                const ProductTile& above)
{
    for (std::size_t j = left; j < std::min(left + side, x.columns()); ++j) {
        for (std::size_t i = top; i < std::min(top + side, &u == &x ? j + 1 : x.rows()); ++i) {
            double rest = x(i, j) - above[i - top][j - left];
            for (std::size_t k = top; k < i; ++k) {
                rest -= u(k, i) * x(k, j);
            }
            x(i, j) = &u == &x && i == j ? std::sqrt(rest) : rest / u(i, i);
        }
    }
}

/// Solves U' x = b in place, for an upper triangle U. With one matrix as both, it makes the upper
/// triangle into Cholesky's factor. Eigen cannot use the processor's widest vectors for either.
void substituteForward(const Matrix& u, Matrix& x)
{
    const auto kernel = fastestKernels().sumProducts;
    const std::size_t rows = x.rows();
    for (std::size_t first = 0; first < x.columns(); first += side * side) {
        const std::size_t end = std::min(first + side * side, x.columns());
        for (std::size_t top = 0; top < (&u == &x ? end : rows); top += side) {
            for (std::size_t left = &u == &x ? std::max(first, top) : first; left < end;
                 left += side) {
                finishTile(u, x, top, left,
                           kernel({u.data() + top * rows, rows - top, rows},
                                  {x.data() + left * rows, x.columns() - left, rows}, top));
            }
        }
    }
}

/// With Cholesky's factor in its upper triangle, if the matrix is large enough to gain by it and
/// clearly positive definite. It works on blocks, which the decomposition with pivots cannot.
std::optional<Matrix> blockFactorOf(const Matrix& a)
{
    constexpr std::size_t leastSize = 128;
    if (a.rows() < leastSize) {
        return std::nullopt;
    }
    Matrix factor = a;
    substituteForward(factor, factor);
    const bool isSound =
        (view(factor).diagonal().array().square() > 1e-10 * view(a).diagonal().array()).all();
    return isSound ? std::optional(std::move(factor)) : std::nullopt;
}

} // namespace

void Matrix::addBlock(std::size_t row, std::size_t column, const Matrix& block, double factor)
{
    edit(*this).block(static_cast<Index>(row), static_cast<Index>(column),
                      static_cast<Index>(block.rows()), static_cast<Index>(block.columns())) +=
        factor * view(block);
}

Matrix product(const Matrix& a, const Matrix& b)
{
    Matrix result(a.rows(), b.columns());
    if (b.columns() == 1) {
        for (std::size_t at = 0; at < a.columns(); ++at) {
            fastestKernels().addScaled({result.data()}, b(at, 0), {a.data() + at * a.rows()},
                                       {result.data(), a.rows()});
        }
    } else {
        edit(result).noalias() = view(a) * view(b);
    }
    return result;
}

Matrix crossProduct(const Matrix& a, const Matrix& b)
{
    return sumProducts(a, b, false);
}

Matrix gram(const Matrix& a)
{
    return sumProducts(a, a, true);
}

Matrix gram(const Matrix& a, std::span<const double> weights)
{
    Matrix scaled(a.rows(), a.columns());
    for (std::size_t first = 0; first < a.rows() * a.columns(); first += a.rows()) {
        fastestKernels().compute(Operation::Multiply, {a.data() + first}, {weights.data()},
                                 {scaled.data() + first, a.rows()});
    }
    return sumProducts(a, scaled, true);
}

Matrix solve(const Matrix& a, const Matrix& b)
{
    Matrix result(b.rows(), b.columns());
    if (const auto factor = blockFactorOf(a)) {
        substituteForward(*factor, result = b);
        view(*factor).triangularView<Eigen::Upper>().solveInPlace(edit(result));
    } else {
        edit(result) = Eigen::LDLT<Eigen::MatrixXd>(view(a)).solve(view(b));
    }
    return result;
}

Matrix inverse(const Matrix& a)
{
    Matrix identity(a.rows(), a.rows());
    for (std::size_t at = 0; at < a.rows(); ++at) {
        identity(at, at) = 1;
    }
    if (const auto factor = blockFactorOf(a)) {
        substituteForward(*factor, identity);
        return gram(identity);
    }
    return solve(a, identity);
}

// With precision = P' L D L' P, x = P' L^-T D^-1/2 z.
double logDeterminant(const Matrix& a)
{
    return Eigen::LDLT<Eigen::MatrixXd>(view(a)).vectorD().array().log().sum();
}

Matrix correlate(const Matrix& precision, const Matrix& normals)
{
    Matrix result = normals;
    auto x = edit(result);
    if (const auto factor = blockFactorOf(precision)) {
        view(*factor).triangularView<Eigen::Upper>().solveInPlace(x);
        return result;
    }
    const Eigen::LDLT<Eigen::MatrixXd> factors(view(precision));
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
