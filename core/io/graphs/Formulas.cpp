#include "core/io/graphs/Formulas.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/graphs/FormulaTokens.h"
#include "core/project/editing/KindEdits.h"

#include <algorithm>

namespace icr {
namespace {

bool isFormulaName(const FormulaToken& token)
{
    return token.kind == FormulaToken::Kind::Name || token.kind == FormulaToken::Kind::Text;
}

/// Whether the tokens are `0`, `(0.0)`, or `c(0, 0)` for several groups. `start(0)` fixes nothing.
bool isZeroValue(FormulaTokens tokens)
{
    if (tokens.size() > 1 && tokens[0].text == "c") {
        tokens = tokens.subspan(1);
    }
    return !tokens.empty() && std::ranges::all_of(tokens, [](const FormulaToken& token) {
        return token.isSign({"(", ")", ",", "-"}) ||
               (token.kind == FormulaToken::Kind::Number && parseNumber(token.text) == 0.0);
    });
}

/// One part of a sum, such as `x`, `a:b` or `0.5*x`.
struct FormulaTerm {
    std::vector<FormulaToken> variables;
    /// A name before a `*` is a label in lavaan, and a variable in R's own formulas.
    std::vector<FormulaToken> labels;
    bool isZero = false;
    /// Whether a number or a call stands before a `*`, as only lavaan allows.
    bool isModified = false;
};

tl::unexpected<Error> refuseInFormula(const FormulaToken& token)
{
    return fail("{} does not belong in a formula such as y ~ a + b; a name with other signs or "
                "spaces needs backticks",
                quote(token.text));
}

Result<FormulaTerm> formulaTermOf(FormulaTokens tokens)
{
    FormulaTerm term;
    const std::vector<FormulaTokens> factors = splitAtSigns(tokens, {"*", "?"});
    if (std::ranges::any_of(factors, &FormulaTokens::empty)) {
        return fail("a name is missing beside a sign");
    }
    for (const FormulaTokens modifier : std::span(factors).first(factors.size() - 1)) {
        const bool isCall = modifier.back().isSign({")"});
        if (modifier.size() == 1 && isFormulaName(modifier[0])) {
            term.labels.push_back(modifier[0]);
        } else if (isCall || modifier.size() == (modifier[0].isSign({"-"}) ? 2U : 1U)) {
            // What stands before a question mark is only a starting value.
            const FormulaToken& sign = *(modifier.data() + modifier.size());
            term.isZero = term.isZero || (sign.isSign({"*"}) && isZeroValue(modifier));
            term.isModified = true;
        } else {
            return refuseInFormula(modifier[1]);
        }
    }
    FormulaTokens names = factors.back();
    // An intercept, or its removal by `- 1`, says nothing about the graph.
    if (names.size() > 1 && names.back().text == "1" && names[names.size() - 2].isSign({"-"})) {
        names = names.first(names.size() - 2);
    }
    for (std::size_t at = 0; at < names.size(); ++at) {
        const bool isBetween = at % 2 == 1 && at + 1 < names.size();
        if (isBetween ? !names[at].isSign({":"})
                      : at % 2 == 1 || names[at].kind == FormulaToken::Kind::Sign) {
            return refuseInFormula(names[at]);
        }
        if (isFormulaName(names[at])) {
            term.variables.push_back(names[at]);
        }
    }
    return term;
}

Result<std::vector<FormulaTerm>> formulaTermsOf(FormulaTokens sum)
{
    std::vector<FormulaTerm> terms;
    for (const FormulaTokens tokens : splitAtSigns(sum, {"+"})) {
        ICR_TRY(
            formulaTermOf(tokens).map([&](FormulaTerm term) { terms.push_back(std::move(term)); }));
    }
    return terms;
}

/// Collects all statements first, since a later one can fix a path to 0 or name a variable.
class FormulaModel {
public:
    explicit FormulaModel(FormulaPlace place)
        : m_place(place), m_isLavaan(place == FormulaPlace::InQuotes)
    {
    }

    Result<void> addStatement(FormulaTokens tokens);
    Result<ParsedGraph> finish() &&;

private:
    struct Formula {
        std::vector<FormulaTerm> left;
        FormulaToken sign;
        std::vector<FormulaTerm> right;
    };

    Result<void> addNodes(const std::vector<FormulaTerm>& terms);
    Result<void> settleLabels(FormulaTerm& term);
    Result<void> addPaths(const Formula& formula, const FormulaTerm& term);
    void applySetting(FormulaTokens tokens);

    FormulaPlace m_place;
    bool m_isLavaan;
    std::vector<Formula> m_formulas;
    std::vector<FormulaTokens> m_settings;
    std::set<std::string> m_zeroLabels;
    std::vector<DiagramEdge> m_paths;
    std::set<DiagramEdge> m_zeroPaths;
    ParsedGraph m_graph;
};

Result<void> FormulaModel::addStatement(FormulaTokens tokens)
{
    if (tokens.size() > 2 && tokens[1].isSign({"="})) {
        m_settings.push_back(tokens);
        return {};
    }
    if (tokens.size() == 3 && tokens[1].isSign({":"})) {
        return fail("a model with a block for each {} has a graph for each; keep only one block",
                    tokens[0].text);
    }
    const auto sign = std::ranges::find_if(tokens, [](const FormulaToken& token) {
        return token.isSign({"~", "~~", "=~", "<~", "~*~", "|", ":=", "==", "<", ">"});
    });
    if (sign == tokens.begin() || sign == tokens.end() || sign + 1 == tokens.end()) {
        return fail("expected a formula such as y ~ a + b");
    }
    const FormulaTokens left(tokens.begin(), sign);
    const FormulaTokens right(sign + 1, tokens.end());
    m_isLavaan = m_isLavaan || !sign->isSign({"~"});
    if (!sign->isSign({"~", "~~", "=~", "<~"})) {
        // Thresholds, scales, defined parameters and constraints draw no edge.
        const auto tilde = std::ranges::find_if(
            right, [](const FormulaToken& token) { return token.isSign({"~"}); });
        for (const auto& [label, value] : {std::pair(left, right), std::pair(right, left)}) {
            if (sign->isSign({"=="}) && label.size() == 1 && isZeroValue(value)) {
                m_zeroLabels.insert(label[0].text);
            }
        }
        return tilde == right.end() ? Result<void>() : refuseInFormula(*sign);
    }
    auto leftTerms = formulaTermsOf(left);
    ICR_TRY(leftTerms);
    auto rightTerms = formulaTermsOf(right);
    ICR_TRY(rightTerms);
    ICR_TRY(addNodes(*leftTerms));
    ICR_TRY(addNodes(*rightTerms));
    m_formulas.push_back({*std::move(leftTerms), *sign, *std::move(rightTerms)});
    return {};
}

Result<void> FormulaModel::addNodes(const std::vector<FormulaTerm>& terms)
{
    for (const FormulaTerm& term : terms) {
        m_isLavaan = m_isLavaan || term.isModified;
        for (const FormulaToken& variable : term.variables) {
            ICR_TRY(m_graph.diagram.addNode(variable.text));
        }
    }
    return {};
}

/// Outside lavaan, `a*b` names two causes. Where nothing shows the language, a name that is too
/// long for a coefficient is in doubt.
Result<void> FormulaModel::settleLabels(FormulaTerm& term)
{
    constexpr int mostLettersOfCoefficient = 2;
    for (const FormulaToken& label : term.labels) {
        if (m_place == FormulaPlace::InCall || (!m_isLavaan && m_graph.diagram.find(label.text))) {
            term.variables.push_back(label);
        } else if (m_isLavaan || std::ranges::count_if(label.text, [](char c) {
                                     return !isDigit(c) && c != '_' && c != '.';
                                 }) <= mostLettersOfCoefficient) {
            term.isZero = term.isZero || m_zeroLabels.contains(label.text);
        } else {
            return fail("{} before * is a label in lavaan, but a cause in R's own formulas; write "
                        "+ for a cause, or put lavaan's model in its quotes",
                        quote(label.text));
        }
    }
    return {};
}

Result<void> FormulaModel::addPaths(const Formula& formula, const FormulaTerm& term)
{
    Diagram& diagram = m_graph.diagram;
    for (const FormulaTerm& left : formula.left) {
        for (const FormulaToken& name : left.variables) {
            const NodeId first = *diagram.addNode(name.text);
            if (formula.sign.isSign({"=~", "<~"})) {
                diagram.markLatent(first);
            }
            for (const FormulaToken& variable : term.variables) {
                const Result<NodeId> second = diagram.addNode(variable.text);
                ICR_TRY(second);
                DiagramEdge path{*second, first};
                if (formula.sign.isSign({"=~"})) {
                    path = {first, *second};
                } else if (formula.sign.isSign({"~~"})) {
                    path.type = EdgeType::Bidirected;
                }
                if (term.isZero) {
                    m_zeroPaths.insert(path);
                } else if (path.type == EdgeType::Directed || first != *second) {
                    m_paths.push_back(path);
                }
            }
            if (m_paths.size() > 2 * Diagram::mostEdges) {
                return fail("the graph has more than {} edges", Diagram::mostEdges);
            }
        }
    }
    return {};
}

/// Applies one of ggdag's, such as `exposure = "x"`. Others say nothing about the graph.
void FormulaModel::applySetting(FormulaTokens tokens)
{
    Diagram& diagram = m_graph.diagram;
    for (const FormulaToken& token : tokens.subspan(2)) {
        const bool isCalled = &token != &tokens.back() && (&token + 1)->isSign({"("});
        const std::optional<NodeId> node =
            isFormulaName(token) && !isCalled ? diagram.find(token.text) : std::nullopt;
        if (node && tokens[0].text == "outcome") {
            diagram.markOutcome(*node);
        } else if (node && tokens[0].text == "latent") {
            diagram.markLatent(*node);
        } else if (node && tokens[0].text == "exposure") {
            diagram.mark(*node, StudyMark::Exposure);
        }
    }
}

Result<ParsedGraph> FormulaModel::finish() &&
{
    for (Formula& formula : m_formulas) {
        for (FormulaTerm& term : formula.right) {
            ICR_TRY(atLine(formula.sign.line,
                           settleLabels(term).and_then([&] { return addPaths(formula, term); })));
        }
    }
    for (const DiagramEdge& path : m_paths) {
        if (!m_zeroPaths.contains(path)) {
            ICR_TRY(m_graph.diagram.addEdge(path));
        }
    }
    for (const FormulaTokens setting : m_settings) {
        applySetting(setting);
    }
    return std::move(m_graph);
}

/// Whether the line starts like `model <- "` or `coords <- list(`, or calls ggdag.
bool startsRCode(std::string_view line)
{
    const std::size_t arrow = std::min(line.find("<-"), line.find('='));
    if (arrow == std::string_view::npos || splitWords(line.substr(0, arrow)).size() != 1 ||
        line.substr(0, arrow).find_first_of("{[\",") != std::string_view::npos) {
        return line.find("dagify(") != std::string_view::npos;
    }
    return line.find_first_of("'\"(", arrow) != std::string_view::npos;
}

} // namespace

bool isFormulas(std::string_view text)
{
    bool isCode = false;
    for (std::string_view line : split(text, '\n')) {
        line = line.substr(0, line.find_first_of("#!"));
        const std::string_view head = line.substr(0, line.find('~'));
        isCode = isCode || startsRCode(head);
        if (line.find("->") != std::string_view::npos ||
            (!isCode && head.find_first_of("{\",") != std::string_view::npos)) {
            return false;
        }
        if (head.size() < line.size()) {
            return true;
        }
    }
    return false;
}

Result<ParsedGraph> parseFormulas(std::string_view text)
{
    const Result<FormulaText> formulas = formulaTextOf(text);
    ICR_TRY(formulas);
    FormulaModel model(formulas->place);
    for (const FormulaTokens statement : splitAtSigns(formulas->tokens, {";", ","})) {
        if (!statement.empty()) {
            ICR_TRY(atLine(statement[0].line, model.addStatement(statement)));
        }
    }
    return std::move(model).finish();
}

} // namespace icr
