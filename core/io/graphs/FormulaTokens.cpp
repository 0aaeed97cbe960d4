#include "core/io/graphs/FormulaTokens.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/graphs/ParsedGraph.h"

#include <algorithm>
#include <array>
#include <utility>

namespace icr {
namespace {

/// The sign of an exponent belongs to its number.
std::size_t rWordLength(std::string_view text)
{
    const auto endFrom = [&](std::size_t start) {
        return static_cast<std::size_t>(
            std::find_if_not(text.begin() + start, text.end(), isNameCharacter) - text.begin());
    };
    const std::size_t end = endFrom(0);
    const bool signFollows = end < text.size() && (text[end] == '-' || text[end] == '+');
    return signFollows && parseNumber(text.substr(0, endFrom(end + 1))) ? endFrom(end + 1) : end;
}

/// R and lavaan allow spaces within an operator, and R's formatters write `~~` as `~ ~`.
void appendSign(std::vector<FormulaToken>& tokens, FormulaToken sign)
{
    constexpr std::array operators{"~~", "=~", "<~", "~*", "~*~", ":=", "=="};
    if (!tokens.empty() && tokens.back().kind == FormulaToken::Kind::Sign &&
        std::ranges::count(operators, tokens.back().text + sign.text) > 0) {
        tokens.back().text += sign.text;
    } else {
        tokens.push_back(std::move(sign));
    }
}

/// A line end is a sign too.
Result<std::vector<FormulaToken>> rTokensOf(std::string_view text, std::size_t line)
{
    using Kind = FormulaToken::Kind;
    std::vector<FormulaToken> tokens;
    while (!text.empty()) {
        const char first = text[0];
        std::string_view word = text.substr(0, 1);
        if (first == '#' || first == '!') {
            word = text.substr(0, text.find('\n'));
        } else if (first == '`' || first == '"' || first == '\'') {
            word = text.substr(0, text.find(first, 1) + 1);
            if (word.empty()) {
                return fail("line {}: a quotation mark is opened and not closed", line);
            }
            tokens.push_back({first == '`' ? Kind::Name : Kind::Text,
                              std::string(word.substr(1, word.size() - 2)), line});
        } else if (isNameCharacter(first)) {
            word = text.substr(0, rWordLength(text));
            tokens.push_back({parseNumber(word) || word == "NA" ? Kind::Number : Kind::Name,
                              std::string(word), line});
        } else if (first == '\n' || !isSpace(first)) {
            appendSign(tokens, {Kind::Sign, std::string(word), line});
        }
        line += static_cast<std::size_t>(std::ranges::count(word, '\n'));
        text.remove_prefix(word.size());
    }
    return tokens;
}

bool isTildeSign(const FormulaToken& token)
{
    return token.isSign({"~", "~~", "=~", "<~"});
}

/// A line end parts two statements, unless a sign beside it or a parenthesis carries one on.
Result<FormulaText> withStatementEnds(FormulaTokens tokens, FormulaPlace place)
{
    FormulaText formulas{.place = place};
    std::vector<FormulaToken>& kept = formulas.tokens;
    std::vector<std::size_t> openLines;
    bool afterLineEnd = false;
    for (const FormulaToken& token : tokens) {
        if (token.isSign({"\n"})) {
            afterLineEnd = place != FormulaPlace::InCall && openLines.empty() && !kept.empty();
            continue;
        }
        if (std::exchange(afterLineEnd, false) && !token.isSign({"+", "*"}) &&
            !isTildeSign(token) &&
            (kept.back().kind != FormulaToken::Kind::Sign || kept.back().isSign({")"}))) {
            kept.push_back({FormulaToken::Kind::Sign, ";", token.line});
        }
        if (token.isSign({"("})) {
            openLines.push_back(token.line);
        } else if (token.isSign({")"})) {
            if (openLines.empty()) {
                return fail("line {}: the parentheses do not match", token.line);
            }
            openLines.pop_back();
        }
        kept.push_back(token);
    }
    if (!openLines.empty()) {
        return fail("line {}: the parentheses do not match", openLines.back());
    }
    return formulas;
}

tl::unexpected<Error> refuseSecondModel(const FormulaToken& token)
{
    return fail("line {}: a second model starts here; keep only one in the file", token.line);
}

Result<FormulaText> modelInQuotes(FormulaTokens tokens)
{
    const auto holdsModel = [](const FormulaToken& token) {
        return token.kind == FormulaToken::Kind::Text && token.text.find('~') != std::string::npos;
    };
    const auto model = std::ranges::find_if(tokens, holdsModel);
    if (model == tokens.end()) {
        return fail("expected a formula such as y ~ a + b");
    }
    if (const auto second = std::find_if(model + 1, tokens.end(), holdsModel);
        second != tokens.end()) {
        return refuseSecondModel(*second);
    }
    return rTokensOf(model->text, model->line).and_then([](const std::vector<FormulaToken>& own) {
        return withStatementEnds(own, FormulaPlace::InQuotes);
    });
}

int depthChange(const FormulaToken& token)
{
    return token.isSign({"("}) ? 1 : token.isSign({")"}) ? -1 : 0;
}

} // namespace

bool FormulaToken::isSign(std::initializer_list<std::string_view> signs) const
{
    return kind == Kind::Sign && std::ranges::count(signs, text) > 0;
}

Result<FormulaText> formulaTextOf(std::string_view text)
{
    const auto all = rTokensOf(text, 1);
    ICR_TRY(all);
    const FormulaTokens tokens = *all;
    const auto tilde = std::ranges::find_if(tokens, isTildeSign);
    if (tilde == tokens.end()) {
        return modelInQuotes(tokens);
    }
    auto opening = tilde;
    int depth = 0;
    while (opening != tokens.begin() && depth < 1) {
        depth += depthChange(*--opening);
    }
    if (depth < 1) {
        return withStatementEnds(tokens, FormulaPlace::Alone);
    }
    const auto closing = std::find_if(tilde, tokens.end(), [&](const FormulaToken& token) {
        depth += depthChange(token);
        return depth == 0;
    });
    if (closing == tokens.end()) {
        return fail("line {}: the parentheses do not match", opening->line);
    }
    if (const auto second = std::find_if(closing, tokens.end(), isTildeSign);
        second != tokens.end()) {
        return refuseSecondModel(*second);
    }
    return withStatementEnds({opening + 1, closing}, FormulaPlace::InCall);
}

std::vector<FormulaTokens> splitAtSigns(FormulaTokens tokens,
                                        std::initializer_list<std::string_view> signs)
{
    std::vector<FormulaTokens> pieces;
    auto start = tokens.begin();
    int depth = 0;
    for (auto token = start; token != tokens.end(); ++token) {
        depth += depthChange(*token);
        if (depth == 0 && token->isSign(signs)) {
            pieces.emplace_back(start, token);
            start = token + 1;
        }
    }
    pieces.emplace_back(start, tokens.end());
    return pieces;
}

} // namespace icr
