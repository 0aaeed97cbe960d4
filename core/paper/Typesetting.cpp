#include "core/paper/Typesetting.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/expression/Grammar.h"

#include <algorithm>
#include <map>

namespace icr::paper {
namespace {

/// Those that pdfLaTeX does not know as text.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> mathSigns{
    {{"γ̅", "\\bar\\gamma"},
     {"η̅", "\\bar\\eta"},
     {"γ", "\\gamma"},
     {"η", "\\eta"},
     {"σ", "\\sigma"},
     {"ε", "\\varepsilon"},
     {"±", "\\pm"},
     {"→", "\\to"},
     {"≥", "\\geq"},
     {"≤", "\\leq"},
     {"≠", "\\neq"},
     {"−", "-"},
     {"∼", "\\sim"},
     {"·", "\\cdot"}}};

class FormulaSetter {
public:
    FormulaSetter(const Expression& expression, Notation notation)
        : m_terms(expression.terms), m_isLatex(notation == Notation::Latex)
    {
    }

    std::string variable(const std::string& name) const
    {
        return m_isLatex ? "\\textit{" + escapeLatex(name) + '}'
                         : "<i>" + escapeHtml(name) + "</i>";
    }

    std::string sign(std::string_view text) const
    {
        const auto* known =
            std::ranges::find(mathSigns, text, [](const auto& own) { return own.first; });
        return !m_isLatex                 ? escapeHtml(text)
               : known != mathSigns.end() ? std::string(known->second) + ' '
                                          : std::string(text);
    }

    /// In brackets if it binds less tightly than `least`.
    std::string term(std::size_t at, int least = 0) const
    {
        const Term& own = m_terms[at];
        const auto* infix =
            std::ranges::find(grammar::infixes, own.operation, &grammar::Infix::operation);
        const auto bracketed = [least](int precedence, const std::string& text) {
            return precedence < least ? '(' + text + ')' : text;
        };
        if (own.operation == Operation::Number) {
            return bracketed(own.number < 0 ? 2 : 9,
                             (own.number < 0 ? sign("−") : "") + magnitude(std::abs(own.number)));
        }
        if (own.operation == Operation::Variable) {
            return variable(own.name);
        }
        if (own.operation == Operation::Negate) {
            return bracketed(2, sign("−") + term(own.arguments[0], 3));
        }
        if (infix == grammar::infixes.end() || own.isSpline() || own.isPick()) {
            return call(own);
        }
        if (own.operation == Operation::Power) {
            return bracketed(8, raised(term(own.arguments[0], 9), term(own.arguments[1])));
        }
        static const std::map<std::string_view, std::string_view> signs{
            {"<=", "≤"}, {">=", "≥"}, {"==", "="}, {"!=", "≠"}, {"-", "−"}, {"*", "·"}};
        const std::string text = fmt::format(
            "{} {} {}", term(own.arguments[0], infix->precedence),
            sign(signs.contains(infix->symbol) ? signs.at(infix->symbol) : infix->symbol),
            term(own.arguments[1], infix->precedence + 1));
        return isComparison(own.operation) ? '[' + text + ']' : bracketed(infix->precedence, text);
    }

private:
    std::string raised(const std::string& base, const std::string& power) const
    {
        return m_isLatex ? '{' + base + "}^{" + power + '}' : base + "<sup>" + power + "</sup>";
    }

    std::string magnitude(double value) const
    {
        const std::string text = formatNumber(value, 6);
        const std::size_t mark = text.find('e');
        return mark == std::string::npos
                   ? text
                   : text.substr(0, mark) + sign("·") +
                         raised("10", std::to_string(std::stoi(text.substr(mark + 1))));
    }

    std::string call(const Term& own) const
    {
        const bool isNoise = own.operation == Operation::Noise;
        if (isNoise && own.law == NoiseLaw::Quantiles) {
            return sign("ε");
        }
        std::string name =
            own.isSpline() ? "s"
            : own.isPick()
                ? own.name
                : std::string(std::ranges::find_if(grammar::functions, [&](const auto& known) {
                                  return known.operation == own.operation &&
                                         (!isNoise || known.law == own.law);
                              })->name);
        if (isNoise) {
            name[0] = static_cast<char>(name[0] - 'a' + 'A');
        }
        std::vector<std::string> arguments(own.isSpline() ? 1 : own.arguments.size());
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            arguments[at] = term(own.arguments[at]);
        }
        return fmt::format("{}({})",
                           own.operation == Operation::Sigmoid ? sign("σ")
                           : m_isLatex ? "\\mathrm{" + escapeLatex(name) + '}'
                                       : name,
                           fmt::join(arguments, m_isLatex ? ",\\allowbreak " : ", "));
    }

    const std::vector<Term>& m_terms;
    bool m_isLatex;
};

} // namespace

std::string escapeLatex(std::string_view text)
{
    static const std::map<char, std::string_view> words{{'\\', "\\textbackslash{}"},
                                                        {'^', "\\textasciicircum{}"},
                                                        {'~', "\\textasciitilde{}"},
                                                        {'<', "\\textless{}"},
                                                        {'>', "\\textgreater{}"},
                                                        {'|', "\\textbar{}"},
                                                        {'`', "\\textasciigrave{}"},
                                                        {'"', "\\texttt{\\char34}"},
                                                        {'[', "{[}"},
                                                        {']', "{]}"}};
    std::string result;
    for (const char c : text) {
        if (const auto word = words.find(c); word != words.end()) {
            result += word->second;
        } else if (std::string_view("{}$&#%_").find(c) != std::string_view::npos) {
            result += {'\\', c};
        } else if (c == '-' && result.ends_with('-')) {
            result += "{}-";
        } else {
            result += (isAscii(c) && c < ' ') || c == '\x7f' ? ' ' : c;
        }
    }
    for (const auto& [sign, command] : mathSigns) {
        result = replaceAll(result, sign, fmt::format("\\ensuremath{{{}}}", command));
    }
    return result;
}

std::string escapeHtml(std::string_view text)
{
    static const std::map<char, std::string_view> words{
        {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\n', "<br/>"}};
    std::string result;
    for (const char c : text) {
        const auto word = words.find(c);
        word != words.end() ? result += word->second : result += isAscii(c) && c < ' ' ? ' ' : c;
    }
    return result;
}

std::string typeset(const Formula& formula, Notation notation)
{
    const FormulaSetter setter(formula.equation, notation);
    return fmt::format(
        "{} {} {}", setter.variable(formula.variable),
        setter.sign(formula.equation.root().operation == Operation::Noise ? "∼" : "="),
        setter.term(formula.equation.terms.size() - 1));
}

} // namespace icr::paper
