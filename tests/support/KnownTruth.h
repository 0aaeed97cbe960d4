#pragma once

#include "core/advice/Advise.h"
#include "core/project/fitting/FitProject.h"

namespace icr::test {

/// Typed models with curved mechanisms and effects of the outcome.
Project healthModel();
/// Its causes level off, so a straight line promises too much.
Project plateauModel();

/// People sampled from a model, as a file would hold them.
TextTable sampleTable(const Project& truth, std::size_t rows, Seed seed);

/// Fitted from such a table and the graph alone. Only the locks carry over.
Project fitSample(const Project& truth, std::size_t rows, Seed seed);

struct Promise {
    double reported = 0;
    /// Under the true model.
    double actual = 0;
    double cost = 0;
};

struct Promises {
    std::size_t people = 0;
    /// For those who were given an action that is said to reach the target.
    std::vector<Promise> kept;

    void add(const Promises& other);
    double meanGap() const;
    double meanAbsoluteGap() const;
    double meanCost() const;
    double shareReaching(double target) const;
};

/// Recommends as the fitted project asks, for its first rejected people.
Promises tryRecommendations(const Project& truth, const Project& fitted, std::size_t people);

} // namespace icr::test
