#include "core/model/Formula.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/expression/Parser.h"
#include "core/model/Compiler.h"
#include "core/model/Model.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

/// Words that stand side by side are one name.
EquationResult<std::vector<Token>> formulaTokens(std::string_view text)
{
    auto tokens = tokenize(text);
    ICR_TRY(tokens);
    std::vector<Token> joined;
    for (Token& token : *tokens) {
        if (!joined.empty() && joined.back().kind == Token::Kind::Word &&
            token.kind == Token::Kind::Word) {
            joined.back().text += ' ' + token.text;
            joined.back().range.end = token.range.end;
        } else {
            joined.push_back(std::move(token));
        }
    }
    return joined;
}

bool hasNumberedLevels(const FormulaInput& input)
{
    return std::ranges::all_of(
        input.levels, [](const std::string& level) { return parseNumber(level).has_value(); });
}

/// Puts the inputs' own names for those that were typed, and codes for levels.
class LevelResolver {
public:
    LevelResolver(const Expression& typed, std::span<const FormulaInput> inputs)
        : m_typed(typed), m_inputs(inputs)
    {
    }

    Result<Expression> resolve()
    {
        Expression resolved =
            m_typed.replaced([this](std::size_t at) { return resolve(m_typed.terms[at]); });
        ICR_TRY(m_outcome);
        return resolved;
    }

private:
    const FormulaInput* inputOf(const Term& term) const
    {
        if (term.operation != Operation::Variable) {
            return nullptr;
        }
        auto found = std::ranges::find(m_inputs, term.name, &FormulaInput::name);
        if (found == m_inputs.end()) {
            found = std::ranges::find(m_inputs, foldName(term.name), [](const FormulaInput& input) {
                return foldName(input.name);
            });
        }
        return found != m_inputs.end() ? &*found : nullptr;
    }

    std::optional<Expression> resolve(const Term& term)
    {
        if (const FormulaInput* input = inputOf(term)) {
            return asNumber(*input);
        }
        if (!isComparison(term.operation)) {
            return std::nullopt;
        }
        const FormulaInput* input = inputOf(m_typed.terms[term.arguments[0]]);
        const Term& other = m_typed.terms[term.arguments[1]];
        // What `and`, `or` and `not` compare with was not typed.
        const bool isTyped = other.range.begin > term.range.begin;
        if (input == nullptr || hasNumberedLevels(*input) || !other.arguments.empty() || !isTyped) {
            return std::nullopt;
        }
        return Expression::binary(term.operation, Expression::variable(input->name),
                                  levelOf(*input, other));
    }

    Expression levelOf(const FormulaInput& input, const Term& other)
    {
        const std::string text = other.name.empty() ? formatExact(other.number) : other.name;
        const auto level = std::ranges::find(input.levels, foldName(text), foldName);
        if (level != input.levels.end()) {
            return static_cast<double>(level - input.levels.begin());
        }
        if (const FormulaInput* twin = inputOf(other);
            twin != nullptr && twin->levels == input.levels) {
            return Expression::variable(twin->name);
        }
        m_outcome = fail("{} is none of the levels of {}, which are {}", quote(text),
                         quote(input.name), quoteList(input.levels));
        return {};
    }

    /// Levels that are numbers count as those numbers, and no and yes as 0 and 1.
    Expression asNumber(const FormulaInput& input)
    {
        std::vector<Expression> arguments{Expression::variable(input.name)};
        if (!hasNumberedLevels(input)) {
            if (input.levels.size() != 2 || truthOf(input.levels[1]) != true) {
                m_outcome = fail("{} is no number; compare it with one of its levels, {}",
                                 quote(input.name), quoteList(input.levels));
            }
            return arguments[0];
        }
        if (input.levels.size() < 2 || input.levels == std::vector<std::string>{"0", "1"}) {
            return arguments[0];
        }
        for (const std::string& level : input.levels) {
            arguments.emplace_back(*parseNumber(level));
        }
        return Expression::call("pick", arguments);
    }

    const Expression& m_typed;
    std::span<const FormulaInput> m_inputs;
    Result<void> m_outcome;
};

double resultFor(const Formula& formula, const Program& program, const PerNode<Lanes>& values,
                 Program::Workspace& workspace)
{
    const double result = program.run(values, 1, workspace).front()[0];
    const bool known =
        std::ranges::none_of(formula.named(), [&](NodeId node) { return isGap(values[node][0]); });
    return known && std::isfinite(result) ? result : gap;
}

} // namespace

Result<Formula> Formula::parse(std::string_view text, std::span<const FormulaInput> inputs)
{
    const auto typed = formulaTokens(text).and_then(parseExpression);
    auto formula =
        (typed ? LevelResolver(*typed, inputs).resolve() : fail("{}", typed.error().message))
            .and_then([&](Expression resolved) { return of(std::move(resolved), inputs); });
    if (formula) {
        formula->m_text = trim(text);
    }
    return formula;
}

Result<Formula> Formula::of(Expression expression, std::span<const FormulaInput> inputs)
{
    CausalGraph names;
    for (const FormulaInput& input : inputs) {
        ICR_TRY(names.addNode(input.name));
    }
    auto program = compileFormula(expression, names);
    if (!program) {
        return fail("{}", program.error().message);
    }
    Formula formula;
    for (const std::string& name : expression.names()) {
        formula.m_named.push_back(*names.find(name));
    }
    formula.m_expression = std::move(expression);
    formula.m_program = std::make_shared<const Program>(*std::move(program));
    return formula;
}

double Formula::at(const PerNode<double>& values) const
{
    PerNode<Lanes> lanes(values.size());
    for (const NodeId node : m_named) {
        lanes[node] = Lanes::of(values[node]);
    }
    Program::Workspace workspace;
    return resultFor(*this, *m_program, lanes, workspace);
}

std::vector<double> Formula::over(std::span<const Column> columns) const
{
    std::vector<double> results(columns.empty() ? 0 : columns.front().values.size());
    PerNode<Lanes> lanes(columns.size());
    Program::Workspace workspace;
    for (std::size_t row = 0; row < results.size(); ++row) {
        for (const NodeId node : m_named) {
            lanes[node] = Lanes::of(columns[indexOf(node)].values[row]);
        }
        results[row] = resultFor(*this, *m_program, lanes, workspace);
    }
    return results;
}

std::vector<std::string> wordsOfFormula(std::string_view text)
{
    std::vector<std::string> words;
    for (Token& token : formulaTokens(text).value_or(std::vector<Token>())) {
        if (token.kind == Token::Kind::Word || token.kind == Token::Kind::QuotedName) {
            words.push_back(std::move(token.text));
        }
    }
    return words;
}

std::string formulaWithName(std::string_view text, std::string_view from, std::string_view to)
{
    std::string renamed(text);
    const std::vector<Token> tokens = formulaTokens(text).value_or(std::vector<Token>());
    for (std::size_t at = tokens.size(); at-- > 1;) {
        const Token& token = tokens[at - 1];
        if (token.kind != Token::Kind::Number && token.kind != Token::Kind::Symbol &&
            !tokens[at].is("(") && foldName(token.text) == foldName(from)) {
            renamed.replace(token.range.begin, token.range.end - token.range.begin, quoteName(to));
        }
    }
    return renamed;
}

std::vector<std::string> splitFormulas(std::string_view text, std::string_view separator)
{
    const std::vector<Token> whole{{.range = {text.size(), text.size()}}};
    std::vector<std::string> formulas;
    std::size_t begin = 0;
    int depth = 0;
    for (const Token& token : tokenize(text).value_or(whole)) {
        depth += (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
        if (token.kind == Token::Kind::End || (depth == 0 && token.is(separator))) {
            formulas.emplace_back(trim(text.substr(begin, token.range.begin - begin)));
            begin = token.range.end;
        }
    }
    std::erase(formulas, "");
    return formulas;
}

std::vector<FormulaInput> formulaInputsOf(const Model& model)
{
    std::vector<FormulaInput> inputs;
    for (const NodeId node : model.graph().nodes()) {
        inputs.push_back({model.name(node), model.levels(node)});
    }
    return inputs;
}

} // namespace icr
