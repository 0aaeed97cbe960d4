#pragma once

#include "core/fit/LinearPredictor.h"

#include <optional>

namespace icr {

/// The chance of each level for every combination of the parents' levels. Each cell's shares are
/// shrunk towards what a score expects there, by a Dirichlet prior whose weight the data choose.
class ProbabilityTable {
public:
    /// None unless the variable and all of its parents have levels, no parent has a trend, and the
    /// table is small enough to read. The fitter's parents must outlive it.
    static std::optional<ProbabilityTable> of(const PredictorFitter& fitter);

    std::size_t cellCount() const { return m_counts.rows(); }
    /// What the score expects: a row for each cell and a column for each level.
    Matrix expectedBy(const LinearPredictor& score, std::span<const double> coefficients) const;
    /// Whether the cells depart from that by more than chance.
    bool isNeededBeside(const Matrix& expected) const;

    Expression expression(const Matrix& expected) const;
    /// A draw from the posterior, in which the prior's weight is unsure too. `evidence` is that of
    /// the fitted score.
    Expression draw(const Matrix& expected, std::span<const double> evidence, Random& random) const;
    /// The log-likelihood of each weight that the prior may have.
    std::vector<double> evidence(const Matrix& expected) const;
    /// For each row, the chances from a table that has not seen it.
    Matrix heldOut(const Matrix& expected) const;

private:
    explicit ProbabilityTable(const PredictorFitter& fitter, std::size_t cells);

    double bestWeight(const Matrix& expected) const;
    Expression expressionOf(const Matrix& chances, double precision) const;

    PredictorFitter m_fitter;
    std::vector<std::size_t> m_cellOfRow;
    Matrix m_counts;
    std::vector<double> m_totals;
    /// With a row for each cell.
    std::vector<Regressor> m_cells;
};

} // namespace icr
