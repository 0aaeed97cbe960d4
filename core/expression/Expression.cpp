#include "core/expression/Expression.h"

#include "core/base/Numbers.h"
#include "core/expression/Grammar.h"

#include <algorithm>

namespace icr {
namespace {

/// Returns the position of its root.
std::size_t appendTree(std::vector<Term>& terms, const Expression& other)
{
    const std::size_t offset = terms.size();
    for (const Term& term : other.terms) {
        for (std::size_t& argument : terms.emplace_back(term).arguments) {
            argument += offset;
        }
    }
    return terms.size() - 1;
}

using Replacement = std::function<std::optional<Expression>(std::size_t)>;

/// A sum of thousands of terms is as deep, so this keeps a stack of its own.
std::vector<Term> copyTree(const Expression& from, std::size_t root, const Replacement& replacement)
{
    std::vector<Term> terms;
    std::vector<std::size_t> places(from.terms.size());
    for (std::vector<std::pair<std::size_t, bool>> open{{root, false}}; !open.empty();) {
        const auto [at, hasArguments] = open.back();
        open.pop_back();
        const Term& term = from.terms[at];
        if (hasArguments) {
            for (std::size_t& argument : terms.emplace_back(term).arguments) {
                argument = places[argument];
            }
            places[at] = terms.size() - 1;
        } else if (const auto other = replacement ? replacement(at) : std::nullopt) {
            places[at] = appendTree(terms, *other);
        } else {
            open.emplace_back(at, true);
            std::for_each(term.arguments.rbegin(), term.arguments.rend(),
                          [&](std::size_t argument) { open.emplace_back(argument, false); });
        }
    }
    return terms;
}

struct Printed {
    std::string text;
    int precedence = grammar::signPrecedence + 1;

    std::string asOperand(int least) &&
    {
        return precedence < least ? '(' + text + ')' : std::move(text);
    }
};

Printed printCall(const Term& call, std::vector<Printed>& printed)
{
    std::string text = call.name + '(';
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const bool startsPoint =
            call.isSpline() ? at % 2 == 1 : call.name == "quantiles" && at % 2 == 0;
        text.append(at == 0       ? ""
                    : startsPoint ? ",  "
                                  : ", ")
            .append(printed[call.arguments[at]].text);
    }
    return {text + ')'};
}

Printed print(const Term& term, std::vector<Printed>& printed)
{
    using enum Operation;
    if (term.operation == Number) {
        return {formatExact(term.number), grammar::signPrecedence + (term.number < 0 ? 0 : 1)};
    }
    if (term.operation == Variable) {
        return {quoteName(term.name)};
    }
    if (!term.name.empty()) {
        return printCall(term, printed);
    }
    Printed left = std::move(printed[term.arguments.front()]);
    if (term.operation == Negate) {
        return {'-' + std::move(left).asOperand(grammar::signPrecedence), grammar::signPrecedence};
    }
    const auto [symbol, operation, precedence] =
        *std::ranges::find(grammar::infixes, term.operation, &grammar::Infix::operation);
    const bool groupsLeft = operation != Power && !isComparison(operation);
    const std::string_view space =
        operation == Add || operation == Subtract || isComparison(operation) ? " " : "";
    std::string text = std::move(left).asOperand(precedence + (groupsLeft ? 0 : 1));
    text.append(space).append(symbol).append(space);
    text += std::move(printed[term.arguments.back()])
                .asOperand(precedence + (operation == Add ? 0 : 1));
    return {std::move(text), precedence};
}

bool isZero(const Expression& expression)
{
    return expression.root().operation == Operation::Number && expression.root().number == 0;
}

} // namespace

Expression Expression::variable(std::string name)
{
    return Expression(
        std::vector<Term>{{.operation = Operation::Variable, .name = std::move(name)}});
}

Expression Expression::call(std::string_view function, const std::vector<Expression>& arguments)
{
    const auto& known = *std::ranges::find(grammar::functions, function, &grammar::Function::name);
    Term call{.operation = known.operation, .name = std::string(function), .law = known.law};
    std::vector<Term> all;
    all.reserve(2 * arguments.size() + 1);
    call.arguments.reserve(arguments.size());
    for (const Expression& argument : arguments) {
        call.arguments.push_back(appendTree(all, argument));
    }
    all.push_back(std::move(call));
    return Expression(std::move(all));
}

Expression Expression::binary(Operation operation, Expression left, const Expression& right)
{
    const std::size_t first = left.terms.size() - 1;
    const std::size_t second = appendTree(left.terms, right);
    left.terms.push_back({.operation = operation, .arguments = {first, second}});
    return left;
}

Expression Expression::subtree(std::size_t term) const
{
    return Expression(copyTree(*this, term, {}));
}

Expression Expression::replaced(const Replacement& replacement) const
{
    return Expression(copyTree(*this, terms.size() - 1, replacement));
}

std::vector<std::string> Expression::names() const
{
    std::vector<std::string> result;
    for (const Term& term : terms) {
        if (term.operation == Operation::Variable && std::ranges::count(result, term.name) == 0) {
            result.push_back(term.name);
        }
    }
    return result;
}

Expression operator+(Expression left, const Expression& right)
{
    return Expression::binary(Operation::Add, std::move(left), right);
}

Expression operator-(Expression left, const Expression& right)
{
    return Expression::binary(Operation::Subtract, std::move(left), right);
}

Expression operator*(Expression left, const Expression& right)
{
    return Expression::binary(Operation::Multiply, std::move(left), right);
}

Expression operator/(Expression left, const Expression& right)
{
    return Expression::binary(Operation::Divide, std::move(left), right);
}

Expression operator-(Expression inner)
{
    inner.terms.push_back({.operation = Operation::Negate, .arguments = {inner.terms.size() - 1}});
    return inner;
}

Expression times(double factor, const Expression& product)
{
    const Operation operation = product.root().operation;
    return operation == Operation::Multiply || operation == Operation::Divide
               ? Expression::binary(operation, times(factor, product.argument(0)),
                                    product.argument(1))
               : factor * product;
}

Expression plusTimes(Expression sum, double factor, const Expression& product)
{
    if (isZero(sum)) {
        return times(factor + 0.0, product);
    }
    return Expression::binary(factor < 0 ? Operation::Subtract : Operation::Add, std::move(sum),
                              times(std::abs(factor), product));
}

Expression plusNumber(Expression sum, double number)
{
    if (number == 0) {
        return sum;
    }
    return Expression::binary(number < 0 ? Operation::Subtract : Operation::Add, std::move(sum),
                              std::abs(number));
}

Expression withoutEffect(Expression sum, const std::vector<std::string>& variables)
{
    for (const std::string& name : variables) {
        sum = plusTimes(std::move(sum), 0, Expression::variable(name));
    }
    return sum;
}

std::string toString(const Expression& expression)
{
    std::vector<Printed> printed;
    printed.reserve(expression.terms.size());
    for (const Term& term : expression.terms) {
        printed.push_back(print(term, printed));
    }
    return std::move(printed.back().text);
}

} // namespace icr
