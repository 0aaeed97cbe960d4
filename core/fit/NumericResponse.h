#pragma once

#include "core/kernels/Domain.h"

#include <span>
#include <vector>

namespace icr {

/// A numeric column as a regression sees it: standardised, and as it was before its equation's
/// result was moved into the domain. A 0 among cigarettes stands for any result up to 0, and
/// fitting it as 0 itself would give too many smokers once the equation is run and clamped.
class NumericResponse {
public:
    /// The observed values have no gaps. They and their weights outlive this.
    NumericResponse(const std::vector<double>& observed, const Domain& domain,
                    std::span<const double> weights);

    const std::vector<double>& values() const { return m_values; }
    double centre() const { return m_centre; }
    double unit() const { return m_unit; }
    double shareAtEnds() const { return m_shareAtEnds; }

    /// At most how often `imputeCensored` is worth calling: 0 if the domain hides next to nothing.
    int roundsNeeded(double dispersion) const;
    /// Draws each hidden value from the part of its normal distribution that gives the observed
    /// one, at a quantile that is fixed for its row (stochastic EM). Returns the root mean square
    /// of the changes, in residual standard deviations. Each row's is multiplied by its spread, if
    /// there are any.
    double imputeCensored(std::span<const double> means, double dispersion,
                          std::span<const double> spreads);

    /// The observed value to expect for each row, given its standardised mean.
    std::vector<double> expected(std::span<const double> means) const;

private:
    const std::vector<double>& m_observed;
    std::span<const double> m_weights;
    Domain m_domain;
    double m_centre = 0;
    double m_unit = 1;
    double m_shareAtEnds = 0;
    bool m_constant = false;
    std::vector<double> m_values;
};

/// R². It is 0 for a constant column.
double explainedVariance(std::span<const double> observed, std::span<const double> predicted,
                         std::span<const double> weights = {});

/// The negative log-likelihood of level codes under their own frequencies.
double logLossOfShares(std::span<const double> codes, std::size_t levelCount,
                       std::span<const double> weights = {});

} // namespace icr
