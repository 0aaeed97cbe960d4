#pragma once

#include "core/expression/Equation.h"

#include <memory>

namespace icr {

/// A law given by points of its normal Q-Q plot, joined by straight lines that go on past the ends.
struct QuantileCurve {
    /// Quantiles of the standard normal. At least two, rising.
    std::vector<double> scores;
    /// The law's own, at the same probabilities. Rising.
    std::vector<double> values;
};

/// Added noise before it is shifted and scaled: the standard normal, the uniform on 0 to 1, a
/// gamma of rate 1, one of the two laws of counts, or a law given by quantiles.
struct Distribution {
    NoiseLaw law = NoiseLaw::Normal;
    /// Of a gamma or gamma_poisson.
    double shape = 1;
    /// Of a poisson or gamma_poisson.
    double rate = 1;
    /// Of quantiles.
    std::shared_ptr<const QuantileCurve> curve;

    bool isCount() const { return law == NoiseLaw::Poisson || law == NoiseLaw::GammaPoisson; }

    /// The log of the probability for a count, and of the density otherwise.
    double logDensity(double x) const;
    /// P(noise <= x).
    double cumulative(double x) const;
    /// The smallest x whose cumulative probability reaches u, for u strictly between 0 and 1.
    double quantile(double u) const;
    /// P(low < noise <= high). For a normal law or quantiles it is precise in both tails.
    double chanceWithin(double low, double high) const;
    /// The quantile u of noise that is known to lie above `low` and at most at `high`.
    double quantileWithin(double low, double high, double u) const;
};

} // namespace icr
