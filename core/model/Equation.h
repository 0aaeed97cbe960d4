#pragma once

#include "core/base/Result.h"
#include "core/data/Table.h"

#include <cstdint>
#include <vector>

namespace icr {

enum class Operation : std::uint8_t {
    Number,
    Variable,
    Noise,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    Negate,
    Sigmoid,
    Exp,
    Log,
    Sqrt,
    Abs,
    Tanh,
};

enum class NoiseLaw : std::uint8_t {
    Normal,
    Uniform,
    Gamma,
    Poisson,
    GammaPoisson,
    Quantiles,
    Bernoulli,
    Categorical,
    OrderedLogit,
    CategoricalLogit,
};

/// Whether the law is added to the rest of its equation. The others are a whole equation.
constexpr bool isAdded(NoiseLaw law)
{
    return law < NoiseLaw::Bernoulli;
}

inline constexpr std::size_t maxEquationLength = 100'000;
inline constexpr std::size_t maxEquationNesting = 100;

/// Bytes of an equation's UTF-8 text.
struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct EquationError {
    TextRange range;
    std::string message;
};

template <class T>
using EquationResult = tl::expected<T, EquationError>;

struct Term {
    Operation operation = Operation::Number;
    TextRange range;
    /// Positions in Equation::terms, all before this term.
    std::vector<std::size_t> arguments;
    double number = 0;
    std::string name;
    NoiseLaw law = NoiseLaw::Normal;

    /// A call of spline(x, ...). Its operation is Add, since it compiles to a sum of cubes.
    bool isSpline() const { return operation == Operation::Add && name == "spline"; }
    /// A call of pick(code, ...). Its operation is Add, since it compiles to a sum over the codes.
    bool isPick() const { return operation == Operation::Add && name == "pick"; }
};

/// A parsed equation with exactly one noise term, in a place where it is allowed.
struct Equation {
    /// Arguments come before the term that uses them, so the last term is the whole equation.
    std::vector<Term> terms;
    std::size_t noise = 0;
    /// -1 if the noise is subtracted.
    double noiseSign = 1;
    /// The terms that multiply the noise.
    std::vector<std::size_t> noiseFactors;
    /// Whether the whole equation is exp(...), with the noise inside.
    bool isLogScale = false;

    /// The variables it mentions, once each, from left to right.
    std::vector<std::string> names() const;
};

[[nodiscard]] EquationResult<Equation> parseEquation(std::string_view text);

/// A name as an equation spells it: in backticks unless it is plain.
std::string quoteName(std::string_view name);

/// The error with its place in words, for a reader who cannot see the range underlined.
Error describe(const EquationError& error, std::string_view variable, std::string_view text);

} // namespace icr
