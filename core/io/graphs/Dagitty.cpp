#include "core/io/graphs/Dagitty.h"

#include "core/base/Text.h"
#include "core/io/graphs/DagittyTokens.h"
#include "core/io/graphs/EdgeMarks.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace icr {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

using Token = DagittyToken;

class Parser {
public:
    explicit Parser(std::vector<Token> tokens) : m_tokens(std::move(tokens)) {}

    Result<ParsedGraph> parse()
    {
        const bool wrapped = skipHeading();
        Nodes nodes;
        ICR_TRY(wrapped ? group(nodes, 0) : statements(nodes, 0));
        if (peek().kind != Token::Kind::End) {
            return unexpected("the end of the graph");
        }
        const std::size_t otherWarnings = m_graph.warnings.size();
        const std::vector<NodeId> isolated = m_graph.diagram.isolatedNodes();
        for (const auto& [node, line] : m_strayWords) {
            if (std::ranges::count(isolated, node) > 0) {
                m_graph.warnings.push_back(fmt::format(
                    "line {}: {} stands next to an edge but has none; if it is part of a name with "
                    "spaces, put that name in double quotes",
                    line, quote(m_graph.diagram.name(node))));
            }
        }
        // Text without `dag { }` was typed by hand, and the stray word is almost surely that
        // mistake.
        if (!wrapped && m_graph.warnings.size() > otherWarnings) {
            return fail("{}", m_graph.warnings[otherWarnings]);
        }
        return std::move(m_graph);
    }

private:
    using Nodes = std::set<NodeId>;

    struct Attribute {
        std::string key;
        std::string value;
    };

    const Token& peek(std::size_t ahead = 0) const
    {
        return m_tokens[std::min(m_next + ahead, m_tokens.size() - 1)];
    }

    const Token& take() { return m_tokens[m_next++]; }

    bool accept(std::string_view sign)
    {
        const bool found = peek().is(sign);
        m_next += found ? 1 : 0;
        return found;
    }

    tl::unexpected<Error> unexpected(std::string_view wanted) const
    {
        return fail("line {}: expected {}, but found {}", peek().line, wanted,
                    peek().kind == Token::Kind::End ? "the end of the text" : quote(peek().text));
    }

    bool skipHeading()
    {
        const std::size_t length = peek(1).is("{") ? 1 : 2;
        const std::string type = foldName(peek().text);
        if (peek().kind != Token::Kind::BareName || !peek(length).is("{") ||
            !peek(length - 1).isName() ||
            !isOneOf(type, {"dag", "pdag", "mag", "pag", "graph", "digraph"})) {
            return false;
        }
        m_mayBeDot = isOneOf(type, {"graph", "digraph"});
        m_next += length;
        return true;
    }

    /// These collect every node that they mention.
    Result<void> group(Nodes& nodes, std::size_t depth)
    {
        if (depth > deepestNesting) {
            return fail("line {}: braces nest more than {} deep", peek().line, deepestNesting);
        }
        take();
        ICR_TRY(statements(nodes, depth + 1));
        if (!accept("}")) {
            return unexpected(R"(a name or "}")");
        }
        return {};
    }

    Result<void> statements(Nodes& nodes, std::size_t depth)
    {
        while (peek().isName() || peek().is("{")) {
            if (peek().isName() && peek(1).is("=")) {
                ICR_TRY(attribute());
            } else if (peek().kind == Token::Kind::BareName && peek().text == "graph" &&
                       peek(1).is("[")) {
                take();
                ICR_TRY(attributes());
            } else {
                ICR_TRY(chain(nodes, depth));
            }
        }
        return {};
    }

    Result<void> chain(Nodes& nodes, std::size_t depth)
    {
        const bool followsEdge = m_next > 1 && m_tokens[m_next - 2].kind == Token::Kind::Edge &&
                                 m_tokens[m_next - 1].kind == Token::Kind::BareName;
        const Token& first = peek();
        const bool precedesEdge = peek(1).kind == Token::Kind::BareName &&
                                  !peek(1).afterSeparator && peek(2).kind == Token::Kind::Edge;
        Nodes left;
        ICR_TRY(operand(left, depth));
        nodes.insert(left.begin(), left.end());
        const bool isNodeStatement = first.isName() && peek().kind != Token::Kind::Edge;
        if (isNodeStatement && first.kind == Token::Kind::BareName &&
            (precedesEdge || (followsEdge && !first.afterSeparator))) {
            m_strayWords.emplace(*left.begin(), first.line);
        }
        while (peek().kind == Token::Kind::Edge) {
            const Token& edge = take();
            Nodes right;
            ICR_TRY(operand(right, depth));
            ICR_TRY(atLine(edge.line, connect(left, right, *parseEdgeMarks(edge.text))));
            nodes.insert(right.begin(), right.end());
            left = std::move(right);
        }
        const Result<std::vector<Attribute>> found = attributes();
        ICR_TRY(found);
        if (isNodeStatement) {
            describe(*left.begin(), *found);
        }
        return {};
    }

    Result<void> operand(Nodes& nodes, std::size_t depth)
    {
        if (peek().is("{")) {
            return group(nodes, depth);
        }
        if (!peek().isName()) {
            return unexpected("a name");
        }
        const Token& name = take();
        if (name.kind == Token::Kind::BareName && m_mayBeDot &&
            isOneOf(foldName(name.text), {"node", "edge", "subgraph"})) {
            return fail("line {}: {} belongs to DOT, not to DAGitty", name.line, quote(name.text));
        }
        const Result<NodeId> node = atLine(name.line, m_graph.diagram.addNode(name.text));
        ICR_TRY(node);
        nodes.insert(*node);
        return {};
    }

    Result<void> connect(const Nodes& left, const Nodes& right, EdgeMarks marks)
    {
        m_edgesWritten += left.size() * right.size();
        if (m_edgesWritten > 10 * Diagram::mostEdges) {
            return fail("the graph has more than {} edges", Diagram::mostEdges);
        }
        for (const NodeId first : left) {
            for (const NodeId second : right) {
                ICR_TRY(addMarkedEdge(m_graph.diagram, first, second, marks));
            }
        }
        return {};
    }

    Result<Attribute> attribute()
    {
        if (!peek().isName()) {
            return unexpected(R"(an attribute or "]")");
        }
        const Token& key = take();
        if (m_mayBeDot && isOneOf(key.text, {"dir", "arrowhead", "arrowtail", "observed"})) {
            return fail("line {}: {} belongs to DOT, not to DAGitty", key.line, quote(key.text));
        }
        if (!accept("=")) {
            return Attribute{key.text, {}};
        }
        if (!peek().isName()) {
            return unexpected("a value");
        }
        return Attribute{key.text, take().text};
    }

    Result<std::vector<Attribute>> attributes()
    {
        std::vector<Attribute> found;
        while (accept("[")) {
            while (!accept("]")) {
                Result<Attribute> next = attribute();
                ICR_TRY(next);
                found.push_back(*std::move(next));
                accept(",");
            }
        }
        return found;
    }

    void describe(NodeId node, const std::vector<Attribute>& found)
    {
        Diagram& diagram = m_graph.diagram;
        for (const auto& [key, value] : found) {
            if (isOneOf(key, {"outcome", "target", "o"})) {
                diagram.markOutcome(node);
            } else if (isOneOf(key, {"latent", "unobserved", "l", "u"})) {
                diagram.markLatent(node);
            } else if (isOneOf(key, {"exposure", "source", "e"})) {
                diagram.mark(node, StudyMark::Exposure);
            } else if (isOneOf(key, {"adjusted", "a"})) {
                diagram.mark(node, StudyMark::Adjusted);
            } else if (isOneOf(key, {"selected", "s"})) {
                m_graph.warnings.push_back(selectionWarning(diagram.name(node)));
            } else if (const auto position = key == "pos" ? parsePosition(value) : std::nullopt) {
                diagram.setPosition(node, *position);
            }
        }
    }

    std::vector<Token> m_tokens;
    std::size_t m_next = 0;
    ParsedGraph m_graph;
    /// The heading is one that DOT has too, so words of DOT must not pass for names or be ignored.
    bool m_mayBeDot = false;
    std::size_t m_edgesWritten = 0;
    /// Bare names that stand beside an edge as `my` does in `my var -> y`, with their lines.
    std::map<NodeId, std::size_t> m_strayWords;
};

std::string dagittySpelling(const std::string& name)
{
    const bool plain =
        std::ranges::all_of(name, isNameCharacter) && std::ranges::all_of(name, isAscii);
    return plain ? name : '"' + replaceAll(name, "\"", "\\\"") + '"';
}

std::string_view graphType(const Diagram& diagram)
{
    const auto has = [&](EdgeType type) {
        return std::ranges::count(diagram.edges(), type, &DiagramEdge::type) > 0;
    };
    if (has(EdgeType::PartlyDirected) || has(EdgeType::Nondirected)) {
        return "pag";
    }
    return has(EdgeType::Undirected) ? "pdag" : "dag";
}

} // namespace

Result<ParsedGraph> parseDagitty(std::string_view text)
{
    Result<std::vector<Token>> tokens = scanDagitty(text);
    ICR_TRY(tokens);
    return Parser(*std::move(tokens)).parse();
}

std::string dagittyName(std::string_view name)
{
    const bool refused = name == "graph" || name == "node" || name.ends_with('\\');
    return replaceAll(name, "\n", " ") + (refused ? "_" : "");
}

std::string writeDagitty(const Diagram& diagram)
{
    std::string text = fmt::format("{} {{\n", graphType(diagram));
    for (const DiagramNode& node : diagram.nodes()) {
        std::vector<std::string> attributes;
        if (diagram.has(*diagram.find(node.name), StudyMark::Exposure)) {
            attributes.emplace_back("exposure");
        }
        if (diagram.has(*diagram.find(node.name), StudyMark::Adjusted)) {
            attributes.emplace_back("adjusted");
        }
        if (node.outcome) {
            attributes.emplace_back("outcome");
        }
        if (node.latent) {
            attributes.emplace_back("latent");
        }
        if (node.position) {
            attributes.push_back(
                fmt::format(R"(pos="{:.3f},{:.3f}")", node.position->x, node.position->y));
        }
        text += dagittySpelling(node.name);
        text += attributes.empty() ? "\n" : fmt::format(" [{}]\n", fmt::join(attributes, ","));
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        text += fmt::format("{} {} {}\n", dagittySpelling(diagram.name(edge.from)),
                            replaceAll(edgeSymbol(edge.type), "o", "@"),
                            dagittySpelling(diagram.name(edge.to)));
    }
    return text + "}\n";
}

} // namespace icr
