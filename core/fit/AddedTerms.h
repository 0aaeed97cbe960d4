#pragma once

#include "core/fit/Matrix.h"

namespace icr {

/// What a table says of terms that a fit lacks, with its own terms free to adjust: a
/// log-likelihood of score' b - b' information b / 2 for their coefficients b, term after term.
/// These are in log-odds, or in standard deviations of the noise.
struct AddedTerms {
    Matrix information;
    Matrix score;

    /// Twice the log-likelihood that each term alone would gain. They are all equally wide.
    std::vector<double> gainOfEach(std::size_t terms) const;

    /// Of a normal prior that all of them share, by the marginal likelihood.
    double likeliestScale() const;
};

/// The scales that a shared prior may have. They run from an effect too small
/// to advise to the prior of a slope that shares none.
std::vector<double> logsOfSharedScales();

} // namespace icr
