#pragma once

#include "core/data/Table.h"
#include "core/fit/Matrix.h"

#include <optional>
#include <span>

namespace icr {

/// What is tested of a column, standardised: an indicator for each of its commonest levels but the
/// first or, with an order, its rank and the rank's square, which no outlier can dominate.
Matrix testedFeatures(const Column& column, const Weighting& weighting);
/// The same for the column that is explained. With an order, it is just its values.
Matrix testedResponse(const Column& column, const Weighting& weighting);
/// The levels that have an indicator there.
std::vector<std::size_t> testedLevels(const Column& column, const Weighting& weighting);

/// Takes out of any column what some others explain.
class Projection {
public:
    /// If they all have levels, and the rows are enough, it takes out the mean of each combination.
    /// Otherwise it takes out splines of each, and the columns of `more`. None if the rows are too
    /// few for that too.
    static std::optional<Projection> on(std::span<const Column* const> given, const Matrix& more,
                                        const Weighting& weighting);

    double rank() const { return m_rank; }
    /// Standardised again, and without the columns of which next to nothing is left.
    Matrix residuals(Matrix columns) const;

private:
    Projection() = default;
    void removeCellMeans(Matrix& columns) const;

    std::vector<std::size_t> m_cellOfRow;
    std::vector<double> m_weights;
    std::vector<double> m_cellSizes;
    Matrix m_design;
    Matrix m_inverse;
    double m_rank = 0;
};

struct Dependence {
    /// The largest among the pairs of columns.
    double correlation = 0;
    double pValue = 1;
};

/// Hotelling's test that the products of two sets of standardised residuals have mean 0. `rank` is
/// that of their projection.
///
/// It is the generalised covariance measure of Shah and Peters (2020), for several columns at once.
/// The products are weighted, and their covariance is that of their sums in each cluster.
Dependence testProducts(const Matrix& first, const Matrix& second, double rank,
                        const Weighting& weighting);

} // namespace icr
