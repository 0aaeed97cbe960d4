#pragma once

#include "core/fit/AddedTerms.h"
#include "core/fit/Basis.h"
#include "core/fit/CaseWeights.h"

#include <stop_token>

// Generalised additive models with penalised regression splines, fitted by Newton's method (Wood,
// 2017, chapter 6).

namespace icr {

enum class Family {
    /// Least squares, for a response with a standard deviation of about 1.
    Gaussian,
    /// The log-odds of each level against level 0. Two levels give logistic regression.
    Multinomial,
    /// P(level >= k) = sigmoid(score - cut k).
    OrderedLogit,
};

struct AdditiveProblem {
    const Basis& basis;
    /// Numbers or level codes, one for each row of the basis.
    std::span<const double> response;
    Family family = Family::Gaussian;
    std::size_t levelCount = 0;
    /// After a stop request the results mean nothing.
    std::stop_token stop;
    /// Of a Gaussian problem: each row's precision, relative to the others. Empty if all are equal.
    std::span<const double> weights;
    CaseWeights cases;

    std::size_t scoreCount() const { return family == Family::Multinomial ? levelCount - 1 : 1; }
    std::size_t cutCount() const { return family == Family::OrderedLogit ? levelCount - 1 : 0; }
    std::size_t size() const { return scoreCount() * basis.width() + cutCount(); }
    /// The coefficients of a run of the basis's columns, in every score.
    std::vector<std::size_t> placesOf(std::size_t first, std::size_t count) const;
};

struct AdditiveFit {
    /// Those of each score in turn, then the cuts.
    std::vector<double> coefficients;
    /// For each term: the weight of its roughness, and the degrees of freedom that its bends use.
    std::vector<double> smoothing;
    std::vector<double> effectiveFreedom;
    /// The residual variance of a Gaussian fit, and otherwise 1.
    double dispersion = 1;
    /// Half the sum of squared errors, or the negative log-likelihood.
    double loss = 0;
    /// Over the dispersion, it is the posterior's precision. It is that of the loss with its
    /// penalties, unless the rows have groups or gaps: see `allowForGroups` and `allowForGaps`.
    std::vector<double> curvature;
    /// With groups: how many times as much each coefficient varies as the likelihood supposes.
    std::vector<double> varianceRatios;
};

/// Penalised maximum likelihood. Weak normal priors keep slopes finite under separation,
/// collinearity and rare levels. Each spline's smoothness is estimated from the data, and each term
/// keeps to its trend.
AdditiveFit fitAdditive(const AdditiveProblem& problem);

/// The same, starting from the fit of another basis with some of the same terms.
AdditiveFit fitAdditive(const AdditiveProblem& problem, const Basis& earlierBasis,
                        const AdditiveFit& earlier);

/// The coefficients of another basis in the problem's own. Terms are matched by their text, and
/// what the other lacks is 0.
std::vector<double> inBasisOf(const AdditiveProblem& problem, const Basis& other,
                              std::span<const double> coefficients);

/// The coefficients that minimise the loss plus half the sum of each one's square times its
/// penalty. No prior applies.
std::vector<double> fitWithRidge(const AdditiveProblem& problem, std::vector<double> penalties);

/// Of the terms that follow those of the earlier basis.
AddedTerms evidenceOfAdding(const AdditiveProblem& problem, const Basis& earlierBasis,
                            const AdditiveFit& earlier);

/// The first score of each row.
std::vector<double> scoresOf(const AdditiveProblem& problem, const AdditiveFit& fit);

struct HeldOut {
    /// Half the sum of squared errors, or the negative log-likelihood.
    double loss = 0;
    /// The first score of each row.
    std::vector<double> scores;
};

/// Predicts each fold from a fit without it, at the given fit's smoothness. Folds are runs of
/// rows, given by their ends.
HeldOut crossValidate(const AdditiveProblem& problem, const AdditiveFit& fit,
                      std::span<const std::size_t> foldEnds);

} // namespace icr
