#pragma once

#include "core/expression/Expression.h"

#include <array>

namespace icr::grammar {

// What the parser and the printer share.

using enum Operation;

struct Function {
    std::string_view name;
    std::string_view usage;
    std::size_t fewest;
    std::size_t most;
    Operation operation;
    NoiseLaw law = NoiseLaw::Normal;
};

inline constexpr std::size_t maxPoints = 50;
/// One for each level that a variable may have.
inline constexpr std::size_t mostArguments = 100;

inline constexpr std::array<Function, 20> functions{{
    {"sigmoid", "x", 1, 1, Sigmoid},
    {"exp", "x", 1, 1, Exp},
    {"log", "x", 1, 1, Log},
    {"sqrt", "x", 1, 1, Sqrt},
    {"abs", "x", 1, 1, Abs},
    {"tanh", "x", 1, 1, Tanh},
    {"min", "a, b, ...", 2, mostArguments, Min},
    {"max", "a, b, ...", 2, mostArguments, Max},
    {"spline", "x, x1, y1, x2, y2, ...", 5, 2 * maxPoints + 1, Add},
    {"pick", "code, value0, value1, ...", 3, mostArguments + 1, Add},
    {"normal", "mean, sd", 2, 2, Noise, NoiseLaw::Normal},
    {"uniform", "low, high", 2, 2, Noise, NoiseLaw::Uniform},
    {"gamma", "shape, rate", 2, 2, Noise, NoiseLaw::Gamma},
    {"poisson", "rate", 1, 1, Noise, NoiseLaw::Poisson},
    {"gamma_poisson", "shape, rate", 2, 2, Noise, NoiseLaw::GammaPoisson},
    {"quantiles", "p1, q1, p2, q2, ...", 4, 2 * maxPoints, Noise, NoiseLaw::Quantiles},
    {"bernoulli", "p", 1, 1, Noise, NoiseLaw::Bernoulli},
    {"categorical", "p0, p1, ...", 2, mostArguments, Noise, NoiseLaw::Categorical},
    {"ordered_logit", "score, cut1, ...", 2, mostArguments, Noise, NoiseLaw::OrderedLogit},
    {"categorical_logit", "score0, score1, ...", 2, mostArguments, Noise,
     NoiseLaw::CategoricalLogit},
}};

struct Infix {
    std::string_view symbol;
    Operation operation;
    int precedence;
};

inline constexpr int comparisonPrecedence = 1;
inline constexpr int signPrecedence = 4;
inline constexpr std::array<Infix, 11> infixes{{
    {"<", Less, 1},
    {"<=", LessOrEqual, 1},
    {">", Greater, 1},
    {">=", GreaterOrEqual, 1},
    {"==", Equal, 1},
    {"!=", NotEqual, 1},
    {"+", Add, 2},
    {"-", Subtract, 2},
    {"*", Multiply, 3},
    {"/", Divide, 3},
    {"^", Power, signPrecedence},
}};

} // namespace icr::grammar
