#include "core/expression/Tokens.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>
#include <array>

namespace icr {
namespace {

struct Symbol {
    std::string_view written;
    std::string_view meaning;
};

// Longer spellings first. The typographic ones arrive when an equation is pasted from a paper.
constexpr std::array<Symbol, 29> symbols{{
    {"<=", "<="},  {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"<>", "!="}, {"**", "^"},
    {"&&", "and"}, {"||", "or"}, {"<", "<"},   {">", ">"},   {"=", "=="},  {"&", "and"},
    {"|", "or"},   {"!", "not"}, {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},
    {"^", "^"},    {"(", "("},   {")", ")"},   {",", ","},   {";", ";"},   {"−", "-"},
    {"×", "*"},    {"·", "*"},   {"≤", "<="},  {"≥", ">="},  {"≠", "!="},
}};

constexpr std::array<Symbol, 4> quoteMarks{{{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};

constexpr std::string_view noBreakSpace = "\u00a0";

const Symbol* symbolAt(std::string_view rest)
{
    const auto* found = std::ranges::find_if(symbols, [&](const Symbol& symbol) {
        return rest.starts_with(symbol.written.front()) && rest.starts_with(symbol.written);
    });
    return found == symbols.end() ? nullptr : found;
}

std::size_t wordLength(std::string_view rest)
{
    std::size_t length = 0;
    for (; length < rest.size(); ++length) {
        const char c = rest[length];
        const bool letter = isAsciiLetter(c) || c == '_';
        const bool otherScript = !isAscii(c) && symbolAt(rest.substr(length)) == nullptr &&
                                 !rest.substr(length).starts_with(noBreakSpace);
        if (!letter && !otherScript && !(length > 0 && (isDigit(c) || c == '.'))) {
            break;
        }
    }
    return length;
}

std::size_t numberLength(std::string_view rest)
{
    const auto skipDigits = [&](std::size_t from) {
        while (from < rest.size() && (isDigit(rest[from]) || rest[from] == '.')) {
            ++from;
        }
        return from;
    };
    const std::size_t mantissa = skipDigits(0);
    if (mantissa > 0 && mantissa + 1 < rest.size() && (rest[mantissa] | 0x20) == 'e') {
        const bool hasSign = rest[mantissa + 1] == '+' || rest[mantissa + 1] == '-';
        const std::size_t exponent = mantissa + (hasSign ? 2 : 1);
        if (skipDigits(exponent) > exponent) {
            return skipDigits(exponent);
        }
    }
    return mantissa;
}

EquationResult<Token> quotedName(std::string_view text, std::size_t begin)
{
    std::string name;
    for (std::size_t at = begin + 1; at < text.size(); ++at) {
        if (text[at] == '`' && !text.substr(++at).starts_with('`')) {
            return Token{Token::Kind::QuotedName, {begin, at}, name};
        }
        name += text[at];
    }
    return tl::unexpected(EquationError{{begin, text.size()}, "this backtick is never closed"});
}

EquationResult<Token> tokenAt(std::string_view text, std::size_t at)
{
    const std::string_view rest = text.substr(at);
    if (rest.front() == '`') {
        return quotedName(text, at);
    }
    for (const auto& [opening, closing] : quoteMarks) {
        if (const std::size_t end =
                rest.starts_with(opening) ? rest.find(closing, opening.size()) : rest.npos;
            end != rest.npos) {
            return Token{Token::Kind::QuotedName,
                         {at, at + end + closing.size()},
                         std::string(rest.substr(opening.size(), end - opening.size()))};
        }
    }
    if (const Symbol* symbol = symbolAt(rest)) {
        return Token{
            Token::Kind::Symbol, {at, at + symbol->written.size()}, std::string(symbol->meaning)};
    }
    if (const std::size_t length = numberLength(rest)) {
        const std::string written(rest.substr(0, length));
        if (const auto number = parseNumber(written)) {
            const bool isPercent = rest.substr(length).starts_with('%');
            return Token{Token::Kind::Number,
                         {at, at + length + (isPercent ? 1 : 0)},
                         written,
                         isPercent ? *number / 100 : *number};
        }
        return tl::unexpected(EquationError{{at, at + length},
                                            fmt::format("\"{}\" is not a finite number", written)});
    }
    if (const std::size_t length = wordLength(rest)) {
        return Token{Token::Kind::Word, {at, at + length}, std::string(rest.substr(0, length))};
    }
    return failIn(
        {at, at + 1},
        fmt::format("\"{}\" has no meaning here; a name that contains it goes in backticks",
                    rest.front()));
}

void markLogicWords(std::vector<Token>& tokens)
{
    bool afterOperand = false;
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
        Token& token = tokens[at];
        const Token& next = tokens[at + 1];
        const bool beforeOperand =
            next.is("(") || (next.kind != Token::Kind::Symbol && next.kind != Token::Kind::End);
        if (token.kind == Token::Kind::Word && token.text.size() <= 3) {
            if (const std::string word = foldName(token.text);
                afterOperand ? word == "and" || word == "or" : word == "not" && beforeOperand) {
                token = {Token::Kind::Symbol, token.range, word};
            }
        }
        afterOperand = token.kind != Token::Kind::Symbol || token.is(")");
    }
}

} // namespace

EquationResult<std::vector<Token>> tokenize(std::string_view text)
{
    if (text.size() > maxEquationLength) {
        return failIn({0, text.size()},
                      fmt::format("it may have at most {} characters", maxEquationLength));
    }
    std::vector<Token> tokens;
    tokens.reserve(text.size() / 3);
    for (std::size_t at = 0; at < text.size();) {
        if (text.substr(at).starts_with(noBreakSpace)) {
            at += noBreakSpace.size();
        } else if (isSpace(text[at])) {
            ++at;
        } else {
            auto token = tokenAt(text, at);
            ICR_TRY(token);
            at = token->range.end;
            tokens.push_back(*std::move(token));
        }
    }
    tokens.push_back({Token::Kind::End, {text.size(), text.size()}});
    markLogicWords(tokens);
    return tokens;
}

std::string quoteName(std::string_view name)
{
    if (!name.empty() && wordLength(name) == name.size() && !name.starts_with("“") &&
        !name.starts_with("‘")) {
        return std::string(name);
    }
    std::string quoted = "`";
    for (const char c : name) {
        quoted.append(c == '`' ? 2 : 1, c);
    }
    return quoted + '`';
}

} // namespace icr
