#pragma once

#include "core/data/Table.h"
#include "core/model/Spline.h"

#include <span>

namespace icr {

/// The columns of a regression that stand for one predictor. Each has a mean of about 0.
struct BasisTerm {
    /// Has no gaps, and outlives the term.
    const Column* column = nullptr;
    /// Where its columns start in the design.
    std::size_t first = 0;

    /// For unordered levels, each of which has an indicator less this share.
    std::vector<double> shares;

    /// Otherwise the first column is (x - mean) / unit: one standard deviation, or 1 if binary.
    double mean = 0;
    double unit = 1;
    /// The other columns. They are uncorrelated with the first, and the sum of their squared
    /// coefficients measures the curve's roughness: its squared second derivative, summed over
    /// the knots by the trapezoid rule.
    std::vector<Spline> bends;

    bool isFactor() const { return !shares.empty(); }
    std::size_t width() const { return isFactor() ? shares.size() : 1 + bends.size(); }
};

/// An additive design: a column of ones, then each term's. Rows are made when they are needed, so
/// memory does not grow with the width.
class Basis {
public:
    explicit Basis(std::size_t rows) : m_rows(rows) {}

    /// A spline on at most this many knots, or a straight line if the column has room for under 3.
    void add(const Column& column, std::size_t knots = 0);

    const std::vector<BasisTerm>& terms() const { return m_terms; }
    std::size_t width() const { return m_width; }
    std::size_t rows() const { return m_rows; }
    bool hasBends() const;

    /// Writes `count` rows from `begin` on, column after column.
    void fill(std::size_t begin, std::size_t count, double* out) const;

private:
    std::vector<BasisTerm> m_terms;
    std::size_t m_width = 1;
    std::size_t m_rows;
};

/// The shortest decimal that lies within the tolerance of the value.
double roundWithin(double value, double tolerance);

} // namespace icr
