#include "core/expression/Parser.h"

#include "core/expression/Grammar.h"

#include <algorithm>
#include <utility>

namespace icr {
namespace {

using namespace grammar;

/// Precedence climbing (Richards and Whitby-Strevens, 1979). Each step returns the position of the
/// term that it added last.
class Parser {
public:
    explicit Parser(std::span<const Token> tokens) : m_tokens(tokens) {}

    EquationResult<Expression> parse()
    {
        ICR_TRY(logic(0));
        if (next().kind != Token::Kind::End) {
            return unexpected("an operator");
        }
        return Expression(std::move(m_terms));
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
            return failIn(next().range, fmt::format("it ends where {} should be", wanted));
        }
        const bool splitName = m_at > 0 && next().kind == Token::Kind::Word &&
                               m_tokens[m_at - 1].kind == Token::Kind::Word;
        return failIn(
            next().range,
            fmt::format("\"{}\" stands where {} should be{}", next().text, wanted,
                        splitName ? "; a name with spaces goes in backticks or quotes" : ""));
    }

    std::size_t compared(std::size_t term, Operation operation, double number)
    {
        const std::size_t begin = m_terms[term].range.begin;
        const std::size_t other = add({.number = number}, begin);
        return add({.operation = operation, .arguments = {term, other}}, begin);
    }

    /// `or` binds least, then `and`, then `not`.
    Parsed logic(std::size_t depth, std::string_view word = "or")
    {
        if (word == "not") {
            const bool negated = depth <= maxEquationNesting && takeIf(word);
            return negated ? logic(depth + 1, word).map([this](std::size_t inner) {
                return compared(inner, Equal, 0);
            })
                           : expression(comparisonPrecedence, depth);
        }
        const bool isOr = word == "or";
        const std::size_t begin = next().range.begin;
        Term either{.operation = isOr ? Max : Min, .name = isOr ? "max" : "min"};
        do {
            const Parsed part = logic(depth, isOr ? "and" : "not");
            if (!part || (either.arguments.empty() && !next().is(word))) {
                return part;
            }
            either.arguments.push_back(compared(*part, NotEqual, 0));
        } while (takeIf(word));
        return compared(add(std::move(either), begin), Equal, 1);
    }

    Parsed expression(int lowestPrecedence, std::size_t depth)
    {
        if (depth > maxEquationNesting) {
            return failIn(next().range,
                          fmt::format("terms may nest at most {} deep", maxEquationNesting));
        }
        const std::size_t begin = next().range.begin;
        Parsed left = operand(depth);
        bool hasCompared = false;
        while (left) {
            const auto* infix = std::ranges::find_if(
                infixes, [&](const Infix& candidate) { return next().is(candidate.symbol); });
            if (infix == infixes.end() || infix->precedence < lowestPrecedence) {
                break;
            }
            if (std::exchange(hasCompared, infix->precedence == comparisonPrecedence)) {
                return failIn(next().range, "comparisons do not chain; write a < b and b < c");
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
            const Parsed inner = logic(depth + 1);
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
            const Parsed argument = logic(depth + 1);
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

} // namespace

EquationResult<Expression> parseExpression(std::span<const Token> tokens)
{
    return Parser(tokens).parse();
}

} // namespace icr
