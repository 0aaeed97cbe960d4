#pragma once

#include "core/fit/LinearPredictor.h"

#include <set>

namespace icr {

/// As for the estimator of James and Stein (1961), fewer effects say nothing about each other.
inline constexpr std::size_t fewestPooledCauses = 3;

/// The posterior of a score whose slopes on some parents share a prior that the table sets.
///
/// A search picks the effects that the sample overstates, and a posterior mean is not biased by
/// such a choice. Each pooled slope is 0, or normal with one scale that is log-uniform. Half of the
/// prior says that none is 0, and half spreads evenly over how many are (Scott and Berger, 2010),
/// so the table weighs a dense and a sparse account. A Gibbs sampler (Geweke, 1996) runs on the
/// normal approximation of the likelihood, and the other coefficients follow by their covariance
/// with the slopes.
class PooledEffects {
public:
    /// A parent with a trend is not pooled, and nor is any where there are several scores. The
    /// fitter and the score must outlive it.
    PooledEffects(const PredictorFitter& fitter, const LinearPredictor& score,
                  const std::set<std::string>& pooled);

    /// Of all coefficients.
    std::vector<double> mean() const;
    Matrix covariance() const;

    /// Turns columns of coefficients that were drawn without pooling into draws of this posterior.
    void applyTo(Matrix& draws) const;

private:
    void sample(const Matrix& precision);
    std::vector<double> withSlopes(std::vector<double> coefficients,
                                   std::span<const double> slopes) const;

    const PredictorFitter& m_fitter;
    const LinearPredictor& m_score;
    /// Of the slopes among the coefficients, by their parents' names.
    std::vector<std::size_t> m_places;
    /// How each coefficient moves with each slope.
    Matrix m_regression;
    std::vector<double> m_meanSlopes;
    /// One for each sweep.
    std::vector<std::vector<double>> m_samples;
};

} // namespace icr
