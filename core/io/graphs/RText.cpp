#include "core/io/graphs/RText.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

namespace icr {

namespace {

/// Without what R prints around a string.
std::string_view unprinted(std::string_view text)
{
    text = trim(text);
    if (text.starts_with("[1] ")) {
        text = trim(text.substr(4));
    }
    const bool quoted = text.size() > 1 && (text.front() == '"' || text.front() == '\'') &&
                        text.back() == text.front();
    return quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

struct FormulaWord {
    std::string text;
    bool isName = false;
    std::size_t line = 1;
};

/// A line end is a semicolon, unless a sign beside it carries the formula on.
Result<std::vector<FormulaWord>> formulaWords(std::string_view text)
{
    std::vector<FormulaWord> words;
    const auto inName = [](char c) {
        return isAsciiLetter(c) || isDigit(c) || c == '_' || c == '.' || !isAscii(c);
    };
    for (std::size_t line = 1, length = 1; !text.empty();
         text.remove_prefix(std::min(length, text.size()))) {
        length = 1;
        if (text[0] == '#') {
            length = text.find('\n');
        } else if (text[0] == '\n') {
            if (!words.empty() && (words.back().isName || words.back().text == ")") &&
                !trim(text.substr(0, 200)).starts_with('+')) {
                words.push_back({";", false, line});
            }
            ++line;
        } else if (text[0] == '`' || text[0] == '"') {
            length = text.find(text[0], 1) + 1;
            if (length == 0) {
                return fail("line {}: a quotation mark is opened and not closed", line);
            }
            words.push_back({std::string(text.substr(1, length - 2)), true, line});
        } else if (inName(text[0])) {
            length =
                static_cast<std::size_t>(std::ranges::find_if_not(text, inName) - text.begin());
            words.push_back({std::string(text.substr(0, length)), true, line});
        } else if (!isSpace(text[0])) {
            length =
                text.starts_with("~~") || text.starts_with("=~") || text.starts_with(":=") ? 2 : 1;
            words.push_back({std::string(text.substr(0, length)), false, line});
        }
    }
    return words;
}

using FormulaWords = std::span<const FormulaWord>;

bool isSign(const FormulaWord& word, std::initializer_list<std::string_view> signs)
{
    return !word.isName && std::ranges::count(signs, word.text) > 0;
}

/// The variables of a sum. Numbers are no variables, and neither is what lavaan puts before a `*`.
Result<std::vector<NodeId>> variablesIn(FormulaWords sum, ParsedGraph& graph)
{
    std::vector<NodeId> nodes;
    for (std::size_t at = 0; at < sum.size(); ++at) {
        const FormulaWord& word = sum[at];
        const bool isLast = at + 1 == sum.size();
        if (word.isName ? !isLast && !isSign(sum[at + 1], {"+", "*", ":"})
                        : isLast || !(isSign(word, {"+", "*", ":"}) ||
                                      (word.text == "-" && parseNumber(sum[at + 1].text)))) {
            return fail("{} does not belong in a formula such as y ~ a + b; a name with other "
                        "signs or spaces needs backticks",
                        quote(word.isName ? sum[at + 1].text : word.text));
        }
        if (!word.isName || parseNumber(word.text) || word.text == "NA") {
            continue;
        }
        if (!isLast && isSign(sum[at + 1], {"*"})) {
            graph.warnings.push_back(fmt::format("line {}: {} before * is read as a label, as in "
                                                 "lavaan; if it is a cause, add it with +",
                                                 word.line, quote(word.text)));
            continue;
        }
        ICR_TRY(graph.diagram.addNode(word.text).map([&](NodeId node) { nodes.push_back(node); }));
    }
    return nodes;
}

/// Such as ggdag's `exposure = "x"`. Other settings say nothing about the graph.
void applySetting(FormulaWords words, Diagram& diagram)
{
    for (const FormulaWord& word : words.subspan(2)) {
        const std::optional<NodeId> node = word.isName ? diagram.find(word.text) : std::nullopt;
        if (node && words[0].text == "outcome") {
            diagram.markOutcome(*node);
        } else if (node && words[0].text == "latent") {
            diagram.markLatent(*node);
        } else if (node && words[0].text == "exposure") {
            diagram.mark(*node, StudyMark::Exposure);
        }
    }
}

Result<void> addStatement(FormulaWords words, ParsedGraph& graph)
{
    if (words.size() > 2 && isSign(words[1], {"=", ":="})) {
        applySetting(words, graph.diagram);
        return {};
    }
    const auto sign = std::ranges::find_if(words, [](const FormulaWord& word) {
        return isSign(word, {"~", "~~", "=~"});
    });
    if (sign == words.begin() || sign == words.end() || sign + 1 == words.end()) {
        return fail("expected a formula such as y ~ a + b");
    }
    const auto left = variablesIn({words.begin(), sign}, graph);
    ICR_TRY(left);
    const auto right = variablesIn({sign + 1, words.end()}, graph);
    ICR_TRY(right);
    for (const NodeId first : *left) {
        for (const NodeId second : *right) {
            if (sign->text == "=~") {
                graph.diagram.markLatent(first);
                ICR_TRY(graph.diagram.addEdge({first, second}));
            } else if (sign->text == "~" || first != second) {
                ICR_TRY(graph.diagram.addEdge(
                    {second, first,
                     sign->text == "~" ? EdgeType::Directed : EdgeType::Bidirected}));
            }
        }
    }
    return {};
}

/// Without `dagify( )` or `model <- ' '` around them.
std::string_view unwrapped(std::string_view text, std::size_t& linesBefore)
{
    const std::size_t start = text.substr(0, text.find('~')).find_last_of("('");
    const std::size_t lineStart = text.rfind('\n', start) + 1;
    if (start == std::string_view::npos ||
        text.substr(lineStart, start - lineStart).find_first_of("#`") != std::string_view::npos) {
        return text;
    }
    linesBefore = lineAt(text, start) - 1;
    return text.substr(start + 1, text.rfind(text[start] == '(' ? ')' : '\'') - start - 1);
}

} // namespace

bool isModelString(std::string_view text)
{
    text = unprinted(text);
    return text.starts_with('[') && text.ends_with(']') &&
           text.find_first_of(",;\t") == std::string_view::npos && !text.starts_with("[[");
}

Result<ParsedGraph> parseModelString(std::string_view text)
{
    ParsedGraph graph;
    for (std::string_view rest = unprinted(text); !rest.empty();) {
        const std::size_t line = lineAt(text, static_cast<std::size_t>(rest.data() - text.data()));
        const std::size_t end = rest.find_first_of("[]", 1);
        if (rest[0] != '[' || end == std::string_view::npos || rest[end] != ']') {
            return fail("line {}: expected a node in brackets such as [c|a:b], but found {}", line,
                        quote(rest));
        }
        const std::string_view family = rest.substr(1, end - 1);
        const std::size_t bar = family.find('|');
        const auto child = atLine(line, graph.diagram.addNode(family.substr(0, bar)));
        ICR_TRY(child);
        for (const std::string_view name : bar == std::string_view::npos
                                               ? std::vector<std::string_view>()
                                               : split(family.substr(bar + 1), ':')) {
            ICR_TRY(atLine(line, graph.diagram.addNode(name).and_then([&](NodeId parent) {
                return graph.diagram.addEdge({parent, *child});
            })));
        }
        rest = trim(rest.substr(end + 1));
    }
    return graph;
}

bool isFormulas(std::string_view text)
{
    for (std::string_view line : split(text, '\n')) {
        line = line.substr(0, line.find('#'));
        const std::string_view head = line.substr(0, line.find('~'));
        if (head.find_first_of("{\",") != std::string_view::npos ||
            head.find("->") != std::string_view::npos) {
            return false;
        }
        if (head.size() < line.size()) {
            return line.find("->") == std::string_view::npos;
        }
    }
    return false;
}

Result<ParsedGraph> parseFormulas(std::string_view text)
{
    std::size_t linesBefore = 0;
    const std::string_view inner = unwrapped(text, linesBefore);
    const auto words = formulaWords(std::string(linesBefore, '\n') + std::string(inner) + "\n;");
    ICR_TRY(words);
    ParsedGraph graph;
    auto start = words->begin();
    int depth = 0;
    for (auto word = start; word != words->end(); ++word) {
        depth += isSign(*word, {"("}) ? 1 : isSign(*word, {")"}) ? -1 : 0;
        if (depth == 0 && isSign(*word, {";", ","})) {
            ICR_TRY(word == start ? Result<void>()
                                  : atLine(start->line, addStatement({start, word}, graph)));
            start = word + 1;
        }
    }
    return start == words->end() ? Result<ParsedGraph>(std::move(graph))
                                 : fail("line {}: the parentheses do not match", start->line);
}

} // namespace icr
