#include "core/expression/EquationEditing.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/expression/Tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fmt/ranges.h>
#include <ranges>
#include <utility>

namespace icr {
namespace {

constexpr int shownDigits = 3;

std::string_view slice(std::string_view text, TextRange range)
{
    return text.substr(range.begin, range.end - range.begin);
}

std::string spliced(std::string_view text, TextRange range, std::string_view replacement)
{
    return std::string(text).replace(range.begin, range.end - range.begin, replacement);
}

bool encloses(TextRange outer, TextRange inner)
{
    return outer.begin <= inner.begin && inner.end <= outer.end;
}

/// The tokens within the range, without End. Whatever is no token is passed over.
std::vector<Token> tokensIn(std::string_view text, TextRange range)
{
    std::vector<Token> all;
    while (range.begin < range.end) {
        auto tokens = tokenize(slice(text, range));
        std::size_t resume = range.end;
        if (!tokens) {
            const TextRange flaw = tokens.error().range;
            const std::size_t at = range.begin + flaw.begin;
            resume = text[at] == '`' ? at + 1 : std::max(at + 1, range.begin + flaw.end);
            tokens = tokenize(slice(text, {range.begin, at}));
        }
        for (Token& token : std::move(tokens).value_or(std::vector<Token>())) {
            if (token.kind != Token::Kind::End) {
                token.range = {token.range.begin + range.begin, token.range.end + range.begin};
                all.push_back(std::move(token));
            }
        }
        range.begin = resume;
    }
    return all;
}

struct Summand {
    /// Without the sign that joins it to the one before.
    TextRange range;
    bool subtracted = false;
};

/// Empty if the outermost operator is a comparison or logic, which binds less tightly than a sum.
std::vector<Summand> summandsOf(std::string_view text, TextRange sum)
{
    std::vector<Summand> summands;
    int depth = 0;
    bool afterOperand = false;
    bool starting = true;
    bool subtracted = false;
    for (const Token& token : tokensIn(text, sum)) {
        const bool symbol = token.kind == Token::Kind::Symbol;
        if (depth == 0 && symbol &&
            (token.text.find_first_of("<>=") != std::string::npos ||
             isAsciiLetter(token.text[0]))) {
            return {};
        }
        if (depth == 0 && afterOperand && (token.is("+") || token.is("-"))) {
            starting = true;
            subtracted = token.is("-");
        } else if (std::exchange(starting, false)) {
            summands.push_back({token.range, subtracted});
        } else {
            summands.back().range.end = token.range.end;
        }
        depth += (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
        afterOperand = !symbol || token.is(")");
    }
    return summands;
}

std::string withoutSummand(std::string_view text, const std::vector<Summand>& sum, std::size_t at)
{
    if (sum.size() == 1) {
        return spliced(text, sum[0].range, "0");
    }
    if (at > 0) {
        return spliced(text, {sum[at - 1].range.end, sum[at].range.end}, "");
    }
    return spliced(text, {sum[0].range.begin, sum[1].range.begin}, sum[1].subtracted ? "-" : "");
}

/// For a number this is the whole equation, noise included, or all that is inside its exp(...).
std::vector<TextRange> scoresOf(const Equation& equation, std::string_view text)
{
    const Term& noise = equation.terms[equation.noise];
    if (isAdded(noise.law)) {
        return {equation.isLogScale ? equation.terms[equation.terms.back().arguments.front()].range
                                    : TextRange{0, text.size()}};
    }
    const Term& first = equation.terms[noise.arguments.front()];
    std::vector<TextRange> scores;
    if (noise.law == NoiseLaw::Bernoulli && first.operation == Operation::Sigmoid) {
        scores.push_back(equation.terms[first.arguments.front()].range);
    } else if (noise.law == NoiseLaw::OrderedLogit) {
        scores.push_back(first.range);
    } else if (noise.law == NoiseLaw::CategoricalLogit) {
        for (const std::size_t argument : noise.arguments) {
            scores.push_back(equation.terms[argument].range);
        }
    }
    return scores;
}

std::string withSign(std::string_view term)
{
    return term.starts_with('-') ? fmt::format(" - {}", term.substr(1))
                                 : fmt::format(" + {}", term);
}

std::string plus(std::string_view sum, std::string_view term)
{
    if (sum == "0") {
        return std::string(term);
    }
    return summandsOf(sum, {0, sum.size()}).empty() ? fmt::format("({}){}", sum, withSign(term))
                                                    : std::string(sum) + withSign(term);
}

std::string logit(double probability)
{
    return formatNumber(std::log(probability / (1 - probability)), shownDigits);
}

/// P(level >= k) = sigmoid(-cut k). Empty unless the probabilities are numbers that give such cuts.
std::vector<std::string> cutsOf(const Equation& equation)
{
    std::vector<std::string> cuts;
    double below = 0;
    for (const std::size_t argument : equation.terms[equation.noise].arguments) {
        const Term& probability = equation.terms[argument];
        if (probability.operation != Operation::Number || !(probability.number > 0)) {
            return {};
        }
        below += probability.number;
        cuts.push_back(logit(below));
    }
    cuts.pop_back();
    const bool distinct = std::ranges::adjacent_find(cuts) == cuts.end();
    return distinct && std::abs(below - 1) < 1e-9 ? cuts : std::vector<std::string>();
}

std::string asLogitLaw(const Equation& equation, std::string_view text, std::string_view term,
                       bool ordered)
{
    const Term& noise = equation.terms[equation.noise];
    if (noise.law == NoiseLaw::Bernoulli) {
        const Term& p = equation.terms[noise.arguments.front()];
        const bool known = p.operation == Operation::Number && p.number > 0 && p.number < 1;
        const std::string odds =
            known ? logit(p.number) : fmt::format("log(({0})/(1 - ({0})))", slice(text, p.range));
        return fmt::format("bernoulli(sigmoid({}))", plus(odds, term));
    }
    if (const std::vector<std::string> cuts = cutsOf(equation); ordered && !cuts.empty()) {
        return fmt::format("ordered_logit({}, {})", term, fmt::join(cuts, ", "));
    }
    std::vector<std::string> scores;
    scores.reserve(noise.arguments.size());
    for (const std::size_t argument : noise.arguments) {
        scores.push_back(fmt::format("log({})", slice(text, equation.terms[argument].range)));
    }
    return fmt::format("categorical_logit({} + {})", fmt::join(scores, ", "), term);
}

/// None if no term of a score names this variable and no other.
std::optional<std::string> withoutOneTerm(std::string_view text, std::string_view name)
{
    const auto equation = parseEquation(text);
    if (!equation) {
        return std::nullopt;
    }
    for (const TextRange score : scoresOf(*equation, text)) {
        const std::vector<Summand> sum = summandsOf(text, score);
        for (std::size_t at = 0; at < sum.size(); ++at) {
            const std::vector<std::string> names = namesIn(slice(text, sum[at].range));
            if (names.size() == 1 && names.front() == name &&
                !encloses(sum[at].range, equation->terms[equation->noise].range)) {
                return withoutSummand(text, sum, at);
            }
        }
    }
    return std::nullopt;
}

std::string withNameSpelled(std::string_view text, std::string_view name, std::string_view spelling)
{
    std::string result;
    std::size_t copied = 0;
    for (const Mention& mention : mentionsIn(text)) {
        if (mention.name == name) {
            result.append(slice(text, {copied, mention.range.begin})).append(spelling);
            copied = mention.range.end;
        }
    }
    return result.append(text.substr(copied));
}

} // namespace

std::vector<Mention> mentionsIn(std::string_view text)
{
    const std::vector<Token> tokens = tokensIn(text, {0, text.size()});
    std::vector<Mention> mentions;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const bool called = at + 1 < tokens.size() && tokens[at + 1].is("(");
        if (tokens[at].kind == Token::Kind::QuotedName ||
            (tokens[at].kind == Token::Kind::Word && !called)) {
            mentions.push_back({tokens[at].text, tokens[at].range});
        }
    }
    return mentions;
}

std::vector<std::string> namesIn(std::string_view text)
{
    std::vector<std::string> names;
    for (Mention& mention : mentionsIn(text)) {
        if (std::ranges::count(names, mention.name) == 0) {
            names.push_back(std::move(mention.name));
        }
    }
    return names;
}

std::string withNameChanged(std::string_view text, std::string_view from, std::string_view to)
{
    return withNameSpelled(text, from, quoteName(to));
}

std::string withTerm(std::string_view text, std::string_view term, bool ordered)
{
    const auto equation = parseEquation(text);
    if (!equation) {
        // In front, where no unclosed backtick can swallow it.
        return trim(text).empty() ? std::string(term) : fmt::format("{} + {}", term, text);
    }
    const std::vector<TextRange> scores = scoresOf(*equation, text);
    const Term& noise = equation->terms[equation->noise];
    if (scores.empty()) {
        return asLogitLaw(*equation, text, term, ordered);
    }
    if (!isAdded(noise.law)) {
        return spliced(text, scores.back(), plus(slice(text, scores.back()), term));
    }
    const std::vector<Summand> sum = summandsOf(text, scores.back());
    if (sum.size() == 1) {
        return spliced(text, {sum[0].range.begin, sum[0].range.begin}, fmt::format("{} + ", term));
    }
    const bool noiseIsLast = encloses(sum.back().range, noise.range);
    const std::size_t place = sum[sum.size() - (noiseIsLast ? 2 : 1)].range.end;
    return spliced(text, {place, place}, withSign(term));
}

std::string withoutName(std::string_view text, std::string_view name, double value)
{
    std::string result(text);
    while (auto shorter = withoutOneTerm(result, name)) {
        result = *shorter == "bernoulli(sigmoid(0))" ? "bernoulli(0.5)" : *std::move(shorter);
    }
    const std::string number = formatNumber(value, shownDigits);
    return withNameSpelled(result, name, value < 0 ? fmt::format("({})", number) : number);
}

std::string withTermChanged(std::string_view text, std::string_view from, std::string_view to)
{
    std::string result(text);
    const auto equation = parseEquation(text);
    if (!equation) {
        return result;
    }
    const std::vector<TextRange> scores = scoresOf(*equation, text);
    for (const TextRange score : std::views::reverse(scores)) {
        const std::vector<Summand> sum = summandsOf(text, score);
        for (const Summand& term : std::views::reverse(sum)) {
            if (!term.subtracted && slice(text, term.range) == from) {
                result = spliced(result, term.range, to);
            }
        }
    }
    return result;
}

std::optional<std::string> termsOfName(std::string_view text, std::string_view name)
{
    const auto equation = parseEquation(text);
    const auto scores = equation ? scoresOf(*equation, text) : std::vector<TextRange>();
    if (scores.empty()) {
        return std::nullopt;
    }
    const auto countIn = [name](std::string_view part) {
        return std::ranges::count(mentionsIn(part), name, &Mention::name);
    };
    std::string terms = "0";
    for (const auto& [range, subtracted] : summandsOf(text, scores.back())) {
        const std::string_view term = slice(text, range);
        if (namesIn(term) == std::vector{std::string(name)} &&
            !encloses(range, equation->terms[equation->noise].range)) {
            terms += fmt::format(" {} ({})", subtracted ? '-' : '+', term);
        }
    }
    return countIn(terms) == countIn(text) ? std::optional(terms) : std::nullopt;
}

std::string withNameComplemented(std::string_view text, std::string_view name)
{
    constexpr std::string_view opening = "(1 - ";
    std::string result(text);
    const std::vector<Mention> mentions = mentionsIn(text);
    for (const Mention& mention : std::views::reverse(mentions)) {
        if (mention.name != name) {
            continue;
        }
        const TextRange range = mention.range;
        const std::string_view spelling = slice(text, range);
        const std::string_view before = text.substr(0, range.begin);
        const bool enclosed = before.ends_with(opening) && text.substr(range.end).starts_with(')');
        const TextRange whole{range.begin - opening.size(), range.end + 1};
        // The brackets of a call must stay.
        const auto lead = enclosed ? tokensIn(text, {0, whole.begin}) : std::vector<Token>();
        result = enclosed && (lead.empty() || lead.back().kind == Token::Kind::Symbol)
                     ? spliced(result, whole, spelling)
                     : spliced(result, range, fmt::format("{}{})", opening, spelling));
    }
    return result;
}

std::optional<std::string> oppositeLaw(std::string_view text)
{
    const auto equation = parseEquation(text);
    if (!equation || equation->terms[equation->noise].law != NoiseLaw::Bernoulli) {
        return std::nullopt;
    }
    const Term& p = equation->terms[equation->terms[equation->noise].arguments.front()];
    if (p.operation == Operation::Number) {
        return spliced(text, p.range, formatNumber(1 - p.number));
    }
    if (p.operation != Operation::Sigmoid) {
        return spliced(text, p.range, fmt::format("1 - ({})", slice(text, p.range)));
    }
    const Term& score = equation->terms[p.arguments.front()];
    return spliced(text, score.range,
                   score.operation == Operation::Negate
                       ? std::string(slice(text, equation->terms[score.arguments.front()].range))
                       : fmt::format("-({})", slice(text, score.range)));
}

std::optional<std::string> scoreIn(std::string_view text)
{
    const auto equation = parseEquation(text);
    const auto scores = equation ? scoresOf(*equation, text) : std::vector<TextRange>();
    if (scores.empty()) {
        return std::nullopt;
    }
    const Term& noise = equation->terms[equation->noise];
    if (!isAdded(noise.law)) {
        return std::string(slice(text, scores.back()));
    }
    const std::vector<Summand> sum = summandsOf(text, scores.back());
    const auto holder = std::ranges::find_if(
        sum, [&](const Summand& summand) { return encloses(summand.range, noise.range); });
    const std::string rest =
        withoutSummand(text, sum, static_cast<std::size_t>(holder - sum.begin()));
    const TextRange score = scores.back();
    return std::string(trim(slice(rest, {score.begin, score.end + rest.size() - text.size()})));
}

} // namespace icr
