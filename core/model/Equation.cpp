#include "core/model/Equation.h"

#include "core/model/Tokens.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace icr {
namespace {

using enum Operation;

struct Function {
    std::string_view name;
    std::string_view usage;
    std::size_t fewest;
    std::size_t most;
    Operation operation;
    NoiseLaw law = NoiseLaw::Normal;
};

constexpr std::size_t maxPoints = 50;

constexpr std::array<Function, 20> functions{{
    {"sigmoid", "x", 1, 1, Sigmoid},
    {"exp", "x", 1, 1, Exp},
    {"log", "x", 1, 1, Log},
    {"sqrt", "x", 1, 1, Sqrt},
    {"abs", "x", 1, 1, Abs},
    {"tanh", "x", 1, 1, Tanh},
    {"min", "a, b, ...", 2, maxLevels, Min},
    {"max", "a, b, ...", 2, maxLevels, Max},
    {"spline", "x, x1, y1, x2, y2, ...", 5, 2 * maxPoints + 1, Add},
    {"pick", "code, value0, value1, ...", 3, maxLevels + 1, Add},
    {"normal", "mean, sd", 2, 2, Noise, NoiseLaw::Normal},
    {"uniform", "low, high", 2, 2, Noise, NoiseLaw::Uniform},
    {"gamma", "shape, rate", 2, 2, Noise, NoiseLaw::Gamma},
    {"poisson", "rate", 1, 1, Noise, NoiseLaw::Poisson},
    {"gamma_poisson", "shape, rate", 2, 2, Noise, NoiseLaw::GammaPoisson},
    {"quantiles", "p1, q1, p2, q2, ...", 4, 2 * maxPoints, Noise, NoiseLaw::Quantiles},
    {"bernoulli", "p", 1, 1, Noise, NoiseLaw::Bernoulli},
    {"categorical", "p0, p1, ...", 2, maxLevels, Noise, NoiseLaw::Categorical},
    {"ordered_logit", "score, cut1, ...", 2, maxLevels, Noise, NoiseLaw::OrderedLogit},
    {"categorical_logit", "score0, score1, ...", 2, maxLevels, Noise, NoiseLaw::CategoricalLogit},
}};

struct Infix {
    std::string_view symbol;
    Operation operation;
    int precedence;
};

constexpr int comparisonPrecedence = 1;
constexpr int signPrecedence = 4;
constexpr std::array<Infix, 11> infixes{{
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

tl::unexpected<EquationError> failIn(TextRange range, std::string message)
{
    return tl::unexpected(EquationError{range, std::move(message)});
}

/// Precedence climbing. Each step returns the position of the term that it added last.
class Parser {
public:
    explicit Parser(std::span<const Token> tokens) : m_tokens(tokens) {}

    EquationResult<std::vector<Term>> parse()
    {
        ICR_TRY(expression(comparisonPrecedence, 0));
        if (next().kind != Token::Kind::End) {
            return unexpected("an operator");
        }
        return std::move(m_terms);
    }

private:
    using Parsed = EquationResult<std::size_t>;

    const Token& next() const { return m_tokens[m_at]; }
    const Token& take() { return m_tokens[m_at++]; }

    bool takeIf(std::string_view symbol)
    {
        const bool matches = next().is(symbol);
        m_at += matches ? 1 : 0;
        return matches;
    }

    std::size_t add(Term term, std::size_t begin)
    {
        term.range = {begin, m_tokens[m_at - 1].range.end};
        m_terms.push_back(std::move(term));
        return m_terms.size() - 1;
    }

    tl::unexpected<EquationError> unexpected(std::string_view wanted) const
    {
        if (next().kind == Token::Kind::End) {
            return failIn(next().range,
                          fmt::format("the equation ends where {} should be", wanted));
        }
        const bool splitName = m_at > 0 && next().kind == Token::Kind::Word &&
                               m_tokens[m_at - 1].kind == Token::Kind::Word;
        return failIn(next().range,
                      fmt::format("\"{}\" stands where {} should be{}", next().text, wanted,
                                  splitName ? "; a name with spaces goes in backticks" : ""));
    }

    Parsed expression(int lowestPrecedence, std::size_t depth)
    {
        if (depth > maxEquationNesting) {
            return failIn(next().range,
                          fmt::format("terms may nest at most {} deep", maxEquationNesting));
        }
        const std::size_t begin = next().range.begin;
        Parsed left = operand(depth);
        bool compared = false;
        while (left) {
            const auto* infix = std::ranges::find_if(
                infixes, [&](const Infix& candidate) { return next().is(candidate.symbol); });
            if (infix == infixes.end() || infix->precedence < lowestPrecedence) {
                break;
            }
            if (std::exchange(compared, infix->precedence == comparisonPrecedence)) {
                return failIn(next().range, "comparisons do not chain; write (a < b) * (b < c)");
            }
            take();
            const Parsed right =
                expression(infix->precedence + (infix->operation == Power ? 0 : 1), depth + 1);
            ICR_TRY(right);
            left = add({.operation = infix->operation, .arguments = {*left, *right}}, begin);
        }
        return left;
    }

    Parsed operand(std::size_t depth)
    {
        const std::size_t begin = next().range.begin;
        if (takeIf("+")) {
            return expression(signPrecedence, depth + 1);
        }
        if (takeIf("-")) {
            const Parsed inner = expression(signPrecedence, depth + 1);
            ICR_TRY(inner);
            return add({.operation = Negate, .arguments = {*inner}}, begin);
        }
        if (takeIf("(")) {
            const Parsed inner = expression(comparisonPrecedence, depth + 1);
            ICR_TRY(inner);
            return takeIf(")") ? inner : unexpected("\")\"");
        }
        if (next().kind == Token::Kind::Symbol || next().kind == Token::Kind::End) {
            return unexpected("a number or a name");
        }
        const Token& token = take();
        if (token.kind == Token::Kind::Number) {
            return add({.operation = Number, .number = token.number}, begin);
        }
        if (token.kind == Token::Kind::Word && takeIf("(")) {
            return call(token, depth);
        }
        return add({.operation = Variable, .name = token.text}, begin);
    }

    Parsed call(const Token& name, std::size_t depth)
    {
        const auto* function = std::ranges::find(functions, name.text, &Function::name);
        if (function == functions.end()) {
            std::string known;
            for (const Function& candidate : functions) {
                known += fmt::format("{}{}", known.empty() ? "" : ", ", candidate.name);
            }
            return failIn(name.range, fmt::format("there is no function \"{}\"; there are {}",
                                                  name.text, known));
        }
        Term term{.operation = function->operation, .name = name.text, .law = function->law};
        while (!takeIf(")")) {
            if (!term.arguments.empty() && !takeIf(",")) {
                return unexpected("\",\" or \")\"");
            }
            const Parsed argument = expression(comparisonPrecedence, depth + 1);
            ICR_TRY(argument);
            term.arguments.push_back(*argument);
        }
        const std::size_t count = term.arguments.size();
        const std::size_t added = add(std::move(term), name.range.begin);
        if (count < function->fewest || count > function->most) {
            const std::string wanted =
                function->fewest == function->most
                    ? std::to_string(function->most)
                    : fmt::format("{} to {}", function->fewest, function->most);
            return failIn(m_terms[added].range,
                          fmt::format("{}({}) takes {} {}, not {}", name.text, function->usage,
                                      wanted, function->most == 1 ? "value" : "values", count));
        }
        return added;
    }

    std::span<const Token> m_tokens;
    std::size_t m_at = 0;
    std::vector<Term> m_terms;
};

EquationResult<std::size_t> findNoise(const std::vector<Term>& terms)
{
    std::optional<std::size_t> noise;
    for (std::size_t at = 0; at < terms.size(); ++at) {
        if (terms[at].operation == Noise) {
            if (noise) {
                return failIn(terms[at].range,
                              "this is a second noise term, and an equation has exactly one");
            }
            noise = at;
        }
    }
    if (!noise) {
        return failIn(terms.back().range,
                      "an equation needs exactly one noise term; add one such as + normal(0, 1)");
    }
    return *noise;
}

/// Follows the noise term up to the whole equation. Only sums, signs, factors and a last exp may
/// lead there, so that a value always tells its noise.
EquationResult<void> placeNoise(Equation& equation)
{
    const std::vector<Term>& terms = equation.terms;
    const Term& noise = terms[equation.noise];
    if (!isAdded(noise.law) && equation.noise + 1 != terms.size()) {
        return failIn(noise.range, fmt::format("{}(...) must be the whole equation", noise.name));
    }
    const bool counts = noise.law == NoiseLaw::Poisson || noise.law == NoiseLaw::GammaPoisson;
    for (std::size_t inner = equation.noise, at = inner + 1; at < terms.size(); ++at) {
        const Term& outer = terms[at];
        if (std::ranges::count(outer.arguments, inner) == 0) {
            continue;
        }
        const bool last = outer.arguments.back() == inner;
        if (outer.operation == Subtract || outer.operation == Negate) {
            equation.noiseSign *= last ? -1 : 1;
        } else if (outer.operation == Multiply && !counts) {
            equation.noiseFactors.push_back(outer.arguments[last ? 0 : 1]);
        } else if (outer.operation == Exp && !counts && at + 1 == terms.size()) {
            equation.isLogScale = true;
        } else if (outer.operation != Add || !outer.name.empty()) {
            return failIn(noise.range,
                          fmt::format("{}(...) must be added to the rest, {}", noise.name,
                                      counts ? "not multiplied or put inside a function"
                                             : "alone or times a factor; only exp(...) may go "
                                               "around the whole"));
        }
        inner = at;
    }
    return {};
}

} // namespace

std::vector<std::string> Equation::names() const
{
    std::vector<std::string> result;
    for (const Term& term : terms) {
        if (term.operation == Variable && std::ranges::count(result, term.name) == 0) {
            result.push_back(term.name);
        }
    }
    return result;
}

EquationResult<Equation> parseEquation(std::string_view text)
{
    if (text.size() > maxEquationLength) {
        return failIn({0, text.size()},
                      fmt::format("an equation may have at most {} characters", maxEquationLength));
    }
    const auto tokens = tokenize(text);
    ICR_TRY(tokens);
    auto terms = Parser(*tokens).parse();
    ICR_TRY(terms);
    const auto noise = findNoise(*terms);
    ICR_TRY(noise);
    Equation equation{*std::move(terms), *noise};
    ICR_TRY(placeNoise(equation));
    return equation;
}

Error describe(const EquationError& error, std::string_view variable, std::string_view text)
{
    const auto startsCharacter = [](char c) {
        return (static_cast<unsigned char>(c) & 0xc0U) != 0x80U;
    };
    const auto before = std::ranges::count_if(text.substr(0, error.range.begin), startsCharacter);
    return {
        fmt::format("equation of \"{}\", character {}: {}", variable, before + 1, error.message)};
}

} // namespace icr
