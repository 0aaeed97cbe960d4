#include "core/expression/Equation.h"

#include "core/expression/Parser.h"

#include <algorithm>

namespace icr {
namespace {

using enum Operation;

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

EquationResult<Equation> equationOf(Expression expression)
{
    const auto noise = findNoise(expression.terms);
    ICR_TRY(noise);
    Equation equation{std::move(expression), *noise};
    ICR_TRY(placeNoise(equation));
    return equation;
}

EquationResult<Equation> parseEquation(std::string_view text)
{
    const auto tokens = tokenize(text);
    ICR_TRY(tokens);
    if (tokens->size() > 2 && (*tokens)[1].is("==")) {
        return failIn((*tokens)[1].range,
                      "this does not belong here; give only the right-hand side");
    }
    return parseExpression(*tokens).and_then(equationOf);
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
