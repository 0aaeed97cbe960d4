#pragma once

#include "core/fit/AdditiveFit.h"
#include "core/fit/Matrix.h"

namespace icr {

/// The linear inequalities on the coefficients under which every term keeps to its trend.
class TrendLimits {
public:
    explicit TrendLimits(const AdditiveProblem& problem);

    /// The step from `from` that keeps to them and is nearest to this one, as the curvature
    /// measures distance.
    std::vector<double> restrain(std::span<const double> from, std::vector<double> step,
                                 const Matrix& curvature) const;

    /// Takes that step, and keeps the cuts rising.
    void move(std::span<double> coefficients, std::vector<double> step,
              const Matrix& curvature) const;

private:
    std::size_t m_cutCount;
    /// A column for each. Its product with the coefficients must not be negative.
    Matrix m_limits;
};

} // namespace icr
