#pragma once

#include "core/base/Result.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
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

constexpr bool isComparison(Operation operation)
{
    return operation >= Operation::Less && operation <= Operation::NotEqual;
}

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

/// Bytes of an expression's UTF-8 text.
struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool operator==(const TextRange&) const = default;
};

struct EquationError {
    TextRange range;
    std::string message;
};

template <class T>
using EquationResult = tl::expected<T, EquationError>;

inline tl::unexpected<EquationError> failIn(TextRange range, std::string message)
{
    return tl::unexpected(EquationError{range, std::move(message)});
}

struct Term {
    Operation operation = Operation::Number;
    TextRange range;
    /// Positions in Expression::terms, all before this term.
    std::vector<std::size_t> arguments;
    double number = 0;
    std::string name;
    NoiseLaw law = NoiseLaw::Normal;

    /// A call of spline(x, ...). Its operation is Add, since it compiles to a sum of cubes.
    bool isSpline() const { return operation == Operation::Add && name == "spline"; }
    /// A call of pick(code, ...). Its operation is Add, since it compiles to a sum over the codes.
    bool isPick() const { return operation == Operation::Add && name == "pick"; }

    bool operator==(const Term&) const = default;
};

/// A tree in the one language of equations, formulas, constraints and filters. Text is only for
/// saving and editing it. `and`, `or` and `not` become comparisons with 0.
struct Expression {
    /// Arguments come before the term that uses them, so the last term is the whole expression.
    std::vector<Term> terms;

    Expression(double number = 0) : terms{{.number = number}} {}
    explicit Expression(std::vector<Term> all) : terms(std::move(all)) {}
    static Expression variable(std::string name);
    /// Of a function or a law that the language has.
    static Expression call(std::string_view function, const std::vector<Expression>& arguments);
    static Expression binary(Operation operation, Expression left, const Expression& right);

    const Term& root() const { return terms.back(); }
    Expression subtree(std::size_t term) const;
    Expression argument(std::size_t at) const { return subtree(root().arguments[at]); }
    /// With each term for which `replacement` gives something replaced by that. It is given each
    /// term's position, outermost first.
    Expression
    replaced(const std::function<std::optional<Expression>(std::size_t)>& replacement) const;
    /// The variables it mentions, once each, from left to right.
    std::vector<std::string> names() const;

    bool operator==(const Expression&) const = default;
};

Expression operator+(Expression left, const Expression& right);
Expression operator-(Expression left, const Expression& right);
Expression operator*(Expression left, const Expression& right);
Expression operator/(Expression left, const Expression& right);
Expression operator-(Expression inner);

/// The factor goes in front of a product's first one, as in 2*x*z.
Expression times(double factor, const Expression& product);
/// sum + factor*product, which reads as a subtraction if the factor is negative. A sum of 0 is left
/// out.
Expression plusTimes(Expression sum, double factor, const Expression& product);
/// sum + number, in the same way. A number of 0 is left out.
Expression plusNumber(Expression sum, double number);

/// The same sum, naming these variables too, for arrows whose effect cannot be estimated.
Expression withoutEffect(Expression sum, const std::vector<std::string>& variables);

/// With no more brackets than it needs. Its numbers read back exactly.
std::string toString(const Expression& expression);

/// A name as an expression writes it: in backticks unless it is plain.
std::string quoteName(std::string_view name);

} // namespace icr
