#pragma once

#include "core/base/Random.h"
#include "core/fit/AdditiveFit.h"
#include "core/fit/InteractionTerm.h"
#include "core/fit/Matrix.h"

namespace icr {

/// In deviance, of each degree of freedom that a spline uses: about what its marginal likelihood
/// asks.
inline constexpr double splinePenalty = 3;

/// The terms of a score.
struct PredictorForm {
    enum class Use { Absent, Line, Curve };

    /// For each parent.
    std::vector<Use> uses;
    std::vector<InteractionTerm> products;

    /// With every parent that is present used in this way.
    PredictorForm with(Use use) const;
};

/// Its basis has the parents that are present, and then the products.
struct LinearPredictor {
    PredictorForm form;
    Basis basis{0};
    AdditiveFit fit;
    std::vector<std::shared_ptr<const Column>> interactionValues;

    std::size_t termOfParent(std::size_t parent) const;
    std::size_t termOfInteraction(std::size_t product) const
    {
        return basis.terms().size() - form.products.size() + product;
    }
};

/// Fits scores of any form to one response. What it refers to must outlive it, and the parents
/// must outlive its scores.
struct PredictorFitter {
    std::span<const Regressor> parents;
    std::span<const double> response;
    Family family = Family::Gaussian;
    std::size_t levelCount = 0;
    std::span<const double> weights;
    std::stop_token stop;
    CaseWeights cases;

    /// How many independent people the rows are worth.
    double people() const { return cases.people(response.size()); }

    AdditiveProblem problem(const Basis& basis) const
    {
        return {basis, response, family, levelCount, stop, weights, cases};
    }
    /// With its basis, but not fitted.
    LinearPredictor design(PredictorForm form) const;
    LinearPredictor fit(PredictorForm form, const LinearPredictor* earlier = nullptr) const;
    std::vector<double> valuesOf(const LinearPredictor& score) const
    {
        return scoresOf(problem(score.basis), score.fit);
    }

    /// Twice the negative log-likelihood, but for a constant.
    double deviance(const LinearPredictor& score) const;
    /// The deviance, and a price for the freedom that the curves use.
    double criterion(const LinearPredictor& score) const;
    /// For each term, Wald's statistic that it is not 0, or that its bends are not.
    enum class Part { Whole, Bends };
    std::vector<double> evidence(const LinearPredictor& score, Part part) const;
    /// How much more a one-column term's estimate varies than the likelihood supposes, because the
    /// noise is larger where the term is decided (White, 1980), or because of weights and clusters.
    /// At least 1.
    double varianceInflation(const LinearPredictor& score, std::size_t term) const;

    /// With lines in place of the curves that hardly bend.
    LinearPredictor dropWeakSplines(LinearPredictor score) const;
    /// Columns of coefficients from the normal approximation of the posterior, within the trends.
    /// `inflation` multiplies the variance.
    Matrix draw(const LinearPredictor& score, std::size_t count, Random& random,
                double inflation = 1) const;
};

} // namespace icr
