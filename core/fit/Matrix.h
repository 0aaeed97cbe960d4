#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace icr {

/// A dense matrix, stored column after column. Sums of products run on the vector kernels, and the
/// rest is Eigen's, compiled once.
class Matrix {
public:
    Matrix() = default;
    /// Of zeros.
    Matrix(std::size_t rows, std::size_t columns)
        : m_rows(rows), m_columns(columns), m_entries(rows * columns)
    {
    }
    /// From the first rows * columns of the entries.
    Matrix(std::size_t rows, std::size_t columns, std::span<const double> entries)
        : m_rows(rows), m_columns(columns),
          m_entries(entries.data(), entries.data() + rows * columns)
    {
    }

    std::size_t rows() const { return m_rows; }
    std::size_t columns() const { return m_columns; }
    double* data() { return m_entries.data(); }
    const double* data() const { return m_entries.data(); }
    double& operator()(std::size_t row, std::size_t column)
    {
        return m_entries[column * m_rows + row];
    }
    double operator()(std::size_t row, std::size_t column) const
    {
        return m_entries[column * m_rows + row];
    }
    std::vector<double> release() && { return std::move(m_entries); }

    /// Adds factor * block, whose top left corner goes to this row and column.
    void addBlock(std::size_t row, std::size_t column, const Matrix& block, double factor = 1);

private:
    std::size_t m_rows = 0;
    std::size_t m_columns = 0;
    std::vector<double> m_entries;
};

Matrix product(const Matrix& a, const Matrix& b);
/// a' b.
Matrix crossProduct(const Matrix& a, const Matrix& b);
/// a' a.
Matrix gram(const Matrix& a);
/// a' diag(weights) a, for weights from 0.
Matrix gram(const Matrix& a, std::span<const double> weights);

/// The x for which a x = b, where a is symmetric and positive semidefinite.
Matrix solve(const Matrix& a, const Matrix& b);
Matrix inverse(const Matrix& a);
/// Of a positive definite matrix.
double logDeterminant(const Matrix& a);
/// Turns columns of independent standard normals into ones whose covariance is the inverse of
/// `precision`, which is positive definite.
Matrix correlate(const Matrix& precision, const Matrix& normals);
/// The entries in these rows and columns.
Matrix submatrix(const Matrix& a, std::span<const std::size_t> rows,
                 std::span<const std::size_t> columns);

} // namespace icr
