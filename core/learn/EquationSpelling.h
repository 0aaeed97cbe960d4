#pragma once

#include "core/learn/EquationFit.h"

namespace icr {

/// Writes the equations of one fit: its own, and others with other coefficients. The fit must
/// outlive it.
class EquationSpelling {
public:
    enum class Digits {
        /// As few as change no advice.
        Few,
        All,
    };
    EquationSpelling(const EquationFit& fit, Digits digits);

    /// `spread` has the coefficients of the fit's spread, if it has one. `noiseFactor` stretches a
    /// number's noise.
    std::string spell(const Basis& basis, std::span<const double> coefficients,
                      std::span<const double> spread, double noiseFactor = 1) const;
    std::string spell() const;

private:
    std::string spellLevels(const Basis& basis, std::span<const double> coefficients) const;

    const EquationFit& m_fit;
    /// Of rounding, as a share of the noise's standard deviation, or in log-odds.
    double m_tolerance;
    double m_deviation = 1;
    std::string m_noise;
};

} // namespace icr
