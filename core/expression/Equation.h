#pragma once

#include "core/expression/Expression.h"

namespace icr {

/// An expression with exactly one noise term, in a place where it is allowed.
struct Equation : Expression {
    std::size_t noise = 0;
    /// -1 if the noise is subtracted.
    double noiseSign = 1;
    /// The terms that multiply the noise.
    std::vector<std::size_t> noiseFactors;
    /// Whether the whole equation is exp(...), with the noise inside.
    bool isLogScale = false;
};

[[nodiscard]] EquationResult<Equation> equationOf(Expression expression);
[[nodiscard]] EquationResult<Equation> parseEquation(std::string_view text);

/// The error with its place in words, for a reader who cannot see the range underlined.
Error describe(const EquationError& error, std::string_view variable, std::string_view text);

} // namespace icr
