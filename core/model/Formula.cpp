#include "core/model/Formula.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/model/Compiler.h"
#include "core/model/Tokens.h"

#include <fmt/format.h>

#include "core/data/Cells.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/ranges.h>

namespace icr {

namespace {

/// A stretch of a formula: what stands in quotes, or between them.
struct Stretch {
    std::string_view text;
    bool quoted = false;
};

/// A backtick keeps its place in the text, since the tokens know it.
std::vector<Stretch> stretchesOf(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> marks{
        {{"`", "`"}, {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};
    std::vector<Stretch> stretches;
    std::size_t begin = 0;
    for (std::size_t at = 0; at < text.size();) {
        const auto* mark = std::ranges::find_if(
            marks, [&](const auto& pair) { return text.substr(at).starts_with(pair.first); });
        const std::size_t inner = mark == marks.end() ? 0 : at + mark->first.size();
        const std::size_t end =
            mark == marks.end() ? std::string_view::npos : text.find(mark->second, inner);
        if (end == std::string_view::npos) {
            ++at;
            continue;
        }
        stretches.push_back({text.substr(begin, at - begin)});
        stretches.push_back({mark == marks.begin() ? text.substr(at, end + 1 - at)
                                                   : text.substr(inner, end - inner),
                             true});
        begin = at = end + mark->second.size();
    }
    stretches.push_back({text.substr(begin)});
    return stretches;
}

/// With the quotes and signs that the tokens of an equation have.
std::string plainlySpelt(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 12> signs{{{"==", "=="},
                                                                                   {"<=", "<="},
                                                                                   {">=", ">="},
                                                                                   {"!=", "!="},
                                                                                   {"<>", "!="},
                                                                                   {"≠", "!="},
                                                                                   {"=", "=="},
                                                                                   {"&&", " and "},
                                                                                   {"&", " and "},
                                                                                   {"||", " or "},
                                                                                   {"|", " or "},
                                                                                   {"!", " not "}}};
    std::string plain;
    for (auto [rest, quoted] : stretchesOf(text)) {
        if (quoted) {
            plain +=
                rest.starts_with('`') ? std::string(rest) : '`' + replaceAll(rest, "`", "``") + '`';
        }
        while (!quoted && !rest.empty()) {
            const std::string_view here = rest;
            const auto* sign = std::ranges::find_if(
                signs, [&](const auto& pair) { return here.starts_with(pair.first); });
            plain += sign == signs.end() ? rest.substr(0, 1) : sign->second;
            rest.remove_prefix(sign == signs.end() ? 1 : sign->first.size());
        }
    }
    return plain;
}

using Tokens = std::span<const Token>;

bool isKeyword(const Token& token, std::string_view word)
{
    return token.kind == Token::Kind::Word && foldName(token.text) == word;
}

bool isComparison(const Token& token)
{
    return token.kind == Token::Kind::Symbol &&
           token.text.find_first_of("<>=") != std::string::npos;
}

/// The runs between the dividers that no bracket encloses.
template <class Divides>
std::vector<Tokens> partsOf(Tokens tokens, Divides divides)
{
    std::vector<Tokens> parts;
    std::size_t begin = 0;
    for (std::size_t at = 0, depth = 0; at < tokens.size(); ++at) {
        depth += tokens[at].is("(") ? 1 : 0;
        depth -= tokens[at].is(")") ? 1 : 0;
        if (depth == 0 && divides(tokens[at])) {
            parts.push_back(tokens.subspan(begin, at - begin));
            begin = at + 1;
        }
    }
    parts.push_back(tokens.subspan(begin));
    return parts;
}

/// Puts arithmetic for the logic, and codes for the levels.
class Translator {
public:
    explicit Translator(std::span<const FormulaInput> inputs) : m_inputs(inputs) {}

    Result<std::string> logic(Tokens tokens, std::size_t depth) const
    {
        if (depth > maxEquationNesting / 4) {
            return fail("it nests too deeply");
        }
        for (const std::string_view word : {",", "or", "and"}) {
            const std::vector<Tokens> parts = partsOf(tokens, [&](const Token& token) {
                return token.is(word) || isKeyword(token, word);
            });
            std::vector<std::string> texts;
            for (const Tokens part : parts.size() > 1 ? parts : std::vector<Tokens>()) {
                const auto text = logic(part, depth + 1);
                ICR_TRY(text);
                texts.push_back(word == "," ? *text : fmt::format("({}) != 0", *text));
            }
            if (!texts.empty()) {
                return word == "," ? fmt::format("{}", fmt::join(texts, ", "))
                                   : fmt::format("{}({}) == 1", word == "or" ? "max" : "min",
                                                 fmt::join(texts, ", "));
            }
        }
        if (!tokens.empty() && isKeyword(tokens.front(), "not")) {
            return logic(tokens.subspan(1), depth + 1).map([](const std::string& text) {
                return fmt::format("({}) == 0", text);
            });
        }
        if (const FormulaInput* input =
                tokens.size() > 2 && isComparison(tokens[1]) ? inputOf(tokens[0]) : nullptr;
            input != nullptr && !input->levels.empty() && !hasNumberedLevels(*input) &&
            tokens.size() == 3) {
            return levelComparison(*input, tokens[1], tokens[2]);
        }
        return arithmetic(tokens, depth);
    }

private:
    static bool hasNumberedLevels(const FormulaInput& input)
    {
        return std::ranges::all_of(
            input.levels, [](const std::string& level) { return parseNumber(level).has_value(); });
    }

    const FormulaInput* inputOf(const Token& token) const
    {
        auto found = std::ranges::find(m_inputs, token.text, &FormulaInput::name);
        if (found == m_inputs.end()) {
            found =
                std::ranges::find(m_inputs, foldName(token.text),
                                  [](const FormulaInput& input) { return foldName(input.name); });
        }
        const bool isName =
            token.kind == Token::Kind::Word || token.kind == Token::Kind::QuotedName;
        return isName && found != m_inputs.end() ? &*found : nullptr;
    }

    Result<std::string> levelComparison(const FormulaInput& input, const Token& sign,
                                        const Token& other) const
    {
        const auto level = std::ranges::find(input.levels, foldName(other.text), foldName);
        if (level != input.levels.end()) {
            return fmt::format("{} {} {}", quoteName(input.name), sign.text,
                               level - input.levels.begin());
        }
        if (const FormulaInput* twin = inputOf(other);
            twin != nullptr && twin->levels == input.levels) {
            return fmt::format("{} {} {}", quoteName(input.name), sign.text, quoteName(twin->name));
        }
        return fail("{} is none of the levels of {}, which are {}", quote(other.text),
                    quote(input.name), quoteList(input.levels));
    }

    /// Levels that are numbers count as those numbers.
    std::string spell(const Token& token) const
    {
        const FormulaInput* input = inputOf(token);
        if (input == nullptr) {
            return token.kind == Token::Kind::QuotedName ? quoteName(token.text) : token.text;
        }
        const bool coded = input->levels.size() < 2 || !hasNumberedLevels(*input) ||
                           input->levels == std::vector<std::string>{"0", "1"};
        return coded ? quoteName(input->name)
                     : fmt::format("pick({}, {})", quoteName(input->name),
                                   fmt::join(input->levels, ", "));
    }

    Result<std::string> arithmetic(Tokens tokens, std::size_t depth) const
    {
        std::vector<std::string> pieces;
        while (!tokens.empty()) {
            const bool call =
                tokens.size() > 1 && tokens[0].kind == Token::Kind::Word && tokens[1].is("(");
            if (!call && !tokens[0].is("(")) {
                if (const FormulaInput* input = inputOf(tokens[0]);
                    input != nullptr && !hasNumberedLevels(*input) &&
                    !(input->levels.size() == 2 && truthOf(input->levels[1]) == true)) {
                    return fail("{} is no number; compare it with one of its levels, {}",
                                quote(input->name), quoteList(input->levels));
                }
                pieces.push_back(spell(tokens[0]));
                tokens = tokens.subspan(1);
                continue;
            }
            const Tokens rest = tokens.subspan(call ? 1 : 0);
            const std::size_t end =
                partsOf(rest, [](const Token& token) { return token.is(")"); })[0].size();
            if (end == rest.size()) {
                return fail("a bracket is never closed");
            }
            const auto inner = logic(rest.subspan(1, end - 1), depth + 1);
            ICR_TRY(inner);
            pieces.push_back(fmt::format("{}({})", call ? tokens[0].text : "", *inner));
            tokens = rest.subspan(end + 1);
        }
        return fmt::format("{}", fmt::join(pieces, " "));
    }

    std::span<const FormulaInput> m_inputs;
};

Result<std::string> expressionOf(std::string_view text, std::span<const FormulaInput> inputs)
{
    if (trim(text).empty() || text.size() > maxEquationLength) {
        return fail("a formula has from 1 to {} characters", maxEquationLength);
    }
    const auto tokens = tokenize(plainlySpelt(text));
    if (!tokens) {
        return fail("{}", tokens.error().message);
    }
    const Tokens all = Tokens(*tokens).first(tokens->size() - 1);
    if (std::ranges::count_if(all, [](const Token& token) { return token.is(")"); }) >
        std::ranges::count_if(all, [](const Token& token) { return token.is("("); })) {
        return fail("a bracket is closed that was never opened");
    }
    return Translator(inputs).logic(all, 0);
}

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
    const auto expression = expressionOf(text, inputs);
    if (!expression) {
        return failAt(quote(text), expression.error());
    }
    CausalGraph names;
    for (const FormulaInput& input : inputs) {
        ICR_TRY(names.addNode(input.name));
    }
    // The first output of a number's mechanism is what its noise is added to.
    const auto equation = parseEquation(fmt::format("normal(0, 1) + ({})", *expression));
    auto compiled =
        equation.and_then([&](const Equation& parsed) { return compile(parsed, {}, names); });
    if (!compiled) {
        const std::string& message = compiled.error().message;
        return fail("{}: {}", quote(text),
                    message.find("noise term") != std::string::npos ? "a formula cannot be random"
                    : message.starts_with("\")\" stands")
                        ? "something is missing after a sign or in a bracket"
                        : replaceAll(message, "goes in backticks", "goes in quotes"));
    }
    Formula formula;
    formula.m_text = trim(text);
    formula.m_expression = *expression;
    for (const std::string& name : equation->names()) {
        formula.m_named.push_back(*names.find(name));
    }
    const Operation last = equation->terms[equation->terms.back().arguments.back()].operation;
    formula.m_isCondition = last >= Operation::Less && last <= Operation::NotEqual;
    formula.m_compiled = *std::move(compiled);
    return formula;
}

const Program& Formula::program() const
{
    return m_compiled->program();
}

double Formula::at(const PerNode<double>& values) const
{
    PerNode<Lanes> lanes(values.size());
    for (const NodeId node : m_named) {
        lanes[node] = Lanes::of(values[node]);
    }
    Program::Workspace workspace;
    return resultFor(*this, m_compiled->program(), lanes, workspace);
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
        results[row] = resultFor(*this, m_compiled->program(), lanes, workspace);
    }
    return results;
}

std::vector<std::string> wordsOfFormula(std::string_view text)
{
    std::vector<std::string> words;
    for (Token& token : tokenize(plainlySpelt(text)).value_or(std::vector<Token>())) {
        if (token.kind == Token::Kind::Word || token.kind == Token::Kind::QuotedName) {
            words.push_back(std::move(token.text));
        }
    }
    return words;
}

std::string formulaWithName(std::string_view text, std::string_view from, std::string_view to)
{
    const std::string plain = plainlySpelt(text);
    std::string renamed = plain;
    const std::vector<Token> tokens = tokenize(plain).value_or(std::vector<Token>());
    for (std::size_t at = tokens.size(); at-- > 1;) {
        const Token& token = tokens[at - 1];
        if (token.kind != Token::Kind::Number && token.kind != Token::Kind::Symbol &&
            !tokens[at].is("(") && foldName(token.text) == foldName(from)) {
            renamed.replace(token.range.begin, token.range.end - token.range.begin, quoteName(to));
        }
    }
    return renamed == plain ? std::string(text) : renamed;
}

std::vector<std::string> splitFormulas(std::string_view text)
{
    std::vector<std::string> formulas;
    const char* begin = text.data();
    const auto endAt = [&](const char* end) {
        if (const std::string_view formula = trim({begin, end}); !formula.empty()) {
            formulas.emplace_back(formula);
        }
    };
    for (const Stretch& stretch : stretchesOf(text)) {
        for (const char& c : stretch.quoted ? std::string_view() : stretch.text) {
            if (c == ';') {
                endAt(&c);
                begin = &c + 1;
            }
        }
    }
    endAt(text.data() + text.size());
    return formulas;
}

} // namespace icr
