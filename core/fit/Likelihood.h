#pragma once

#include "core/fit/AdditiveFit.h"
#include "core/fit/Matrix.h"

namespace icr {

/// A loss with its first two derivatives by the coefficients.
struct Expansion {
    double loss = 0;
    std::vector<double> gradient;
    /// Square and symmetric.
    std::vector<double> hessian;

    void add(const Expansion& other, double factor = 1);
};

struct RowRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

/// Half the squared error, or the negative log-likelihood, of some rows. The loss is not finite if
/// the cuts do not rise.
Expansion expandLoss(const AdditiveProblem& problem, std::span<const double> coefficients,
                     RowRange rows);

/// The same for a tenth of a made-up row of each level, with average predictors. It keeps a level
/// that never occurs possible.
Expansion expandPseudoRows(const AdditiveProblem& problem, std::span<const double> coefficients);

/// The loss's first and second derivative by each score, with a row for each of the basis's.
struct RowSlopes {
    Matrix first;
    Matrix second;
};

RowSlopes slopesOfRows(const AdditiveProblem& problem, std::span<const double> coefficients);

/// For levels: the chance of each, with a row for each of the basis's. It needs no response.
Matrix chancesOfRows(const AdditiveProblem& problem, std::span<const double> coefficients);

/// The loss alone. Appends each row's first score.
double measureLoss(const AdditiveProblem& problem, std::span<const double> coefficients,
                   RowRange rows, std::vector<double>& scores);

} // namespace icr
