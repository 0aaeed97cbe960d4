#include "core/model/Tokens.h"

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
constexpr std::array<Symbol, 20> symbols{{
    {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"**", "^"}, {"<", "<"},  {">", ">"},
    {"+", "+"},   {"-", "-"},   {"*", "*"},   {"/", "/"},   {"^", "^"},  {"(", "("},  {")", ")"},
    {",", ","},   {"−", "-"},   {"×", "*"},   {"·", "*"},   {"≤", "<="}, {"≥", ">="},
}};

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
    if (const Symbol* symbol = symbolAt(rest)) {
        return Token{
            Token::Kind::Symbol, {at, at + symbol->written.size()}, std::string(symbol->meaning)};
    }
    if (const std::size_t length = numberLength(rest)) {
        const std::string written(rest.substr(0, length));
        if (const auto number = parseNumber(written)) {
            return Token{Token::Kind::Number, {at, at + length}, written, *number};
        }
        return tl::unexpected(EquationError{{at, at + length},
                                            fmt::format("\"{}\" is not a finite number", written)});
    }
    if (const std::size_t length = wordLength(rest)) {
        return Token{Token::Kind::Word, {at, at + length}, std::string(rest.substr(0, length))};
    }
    return tl::unexpected(EquationError{
        {at, at + 1},
        rest.front() == '='
            ? "\"=\" does not belong here; give only the right-hand side, and compare with \"==\""
            : fmt::format("\"{}\" has no meaning here; a name that contains it goes in backticks",
                          rest.front())});
}

} // namespace

EquationResult<std::vector<Token>> tokenize(std::string_view text)
{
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
    return tokens;
}

std::string quoteName(std::string_view name)
{
    if (!name.empty() && wordLength(name) == name.size()) {
        return std::string(name);
    }
    std::string quoted = "`";
    for (const char c : name) {
        quoted.append(c == '`' ? 2 : 1, c);
    }
    return quoted + '`';
}

} // namespace icr
