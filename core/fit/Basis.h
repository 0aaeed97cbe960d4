#pragma once

#include "core/data/Table.h"
#include "core/expression/Expression.h"
#include "core/fit/MechanismChoice.h"
#include "core/kernels/Spline.h"

#include <memory>
#include <optional>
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
    /// The column's values, in terms of the parents.
    Expression expression;
    Trend trend = Trend::Free;
    /// In place of the usual ones: the standard deviation of the prior on its first column, in
    /// log-odds or in standard deviations of the noise, and the weight of its roughness.
    std::optional<double> prior;
    std::optional<double> smoothing;
    /// Multiplies the standard deviation of the usual prior.
    double priorWidening = 1;

    /// The bends' columns, one after another, unless there are very many rows.
    std::shared_ptr<const std::vector<double>> bendValues;

    bool isFactor() const { return !shares.empty(); }
    std::size_t width() const { return isFactor() ? shares.size() : 1 + bends.size(); }
};

/// A straight line, or a shift for each unordered level.
BasisTerm termOf(const Column& column);
/// The line as a spline on at most this many knots, unless its column has room for under 3.
BasisTerm withBends(BasisTerm term, std::size_t knots);

/// An additive design: a column of ones, then each term's. Rows are made when they are needed, so
/// memory does not grow with the width.
class Basis {
public:
    explicit Basis(std::size_t rows) : m_rows(rows) {}

    void add(const Column& column, std::size_t knots = 0) { add(withBends(termOf(column), knots)); }
    void add(BasisTerm term);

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
