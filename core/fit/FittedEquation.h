#pragma once

#include "core/fit/EquationFit.h"

namespace icr {

/// Makes the equations of one fit: one for any coefficients. The fit must
/// outlive it.
class FittedEquation {
public:
    enum class Digits {
        /// As few as change no advice.
        Few,
        All,
    };
    FittedEquation(const EquationFit& fit, Digits digits);

    /// `spread` has the coefficients of the fit's spread, if it has one. `noiseFactor` stretches a
    /// number's noise.
    Expression with(const Basis& basis, std::span<const double> coefficients,
                    std::span<const double> spread, double noiseFactor = 1) const;

private:
    Expression ofLevels(const Basis& basis, std::span<const double> coefficients) const;

    const EquationFit& m_fit;
    /// Of rounding, as a share of the noise's standard deviation, or in log-odds.
    double m_tolerance;
    double m_deviation = 1;
    Expression m_noise;
};

} // namespace icr
