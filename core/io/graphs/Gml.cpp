#include "core/io/graphs/Gml.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/io/files/Encoding.h"
#include "core/io/graphs/EdgeMarks.h"
#include "core/project/editing/KindEdits.h"

#include <algorithm>
#include <charconv>

namespace icr {
namespace {

/// HTML's names for the characters from U+00A0 to U+00FF, in order.
constexpr std::string_view latin1Names =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn "
    "sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave "
    "Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml "
    "ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN "
    "szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave "
    "iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute "
    "ucirc uuml yacute thorn yuml";

std::optional<char32_t> characterNamed(std::string_view name)
{
    if (name.starts_with('#')) {
        const bool hexadecimal = name.starts_with("#x") || name.starts_with("#X");
        const char* end = name.data() + name.size();
        std::uint32_t code = 0;
        const auto read =
            std::from_chars(name.data() + (hexadecimal ? 2 : 1), end, code, hexadecimal ? 16 : 10);
        const bool valid = read.ptr == end && code <= 0x10FFFF &&
                           (code < 0xD800 || code > 0xDFFF) &&
                           (code >= ' ' || isSpace(static_cast<char>(code)));
        return valid ? std::optional<char32_t>(code) : std::nullopt;
    }
    using Named = std::pair<std::string_view, char32_t>;
    for (const auto& [known, character] : {Named{"quot", '"'}, Named{"amp", '&'}, Named{"lt", '<'},
                                           Named{"gt", '>'}, Named{"apos", '\''}}) {
        if (name == known) {
            return character;
        }
    }
    const std::vector<std::string_view> names = splitWords(latin1Names);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        return std::nullopt;
    }
    return static_cast<char32_t>(0xA0 + (found - names.begin()));
}

std::string unescaped(std::string_view text)
{
    constexpr std::size_t longestReference = 12;
    std::string result;
    while (!text.empty()) {
        const std::size_t end =
            text[0] == '&' ? text.substr(0, longestReference).find(';') : std::string_view::npos;
        if (const auto named = end == std::string_view::npos
                                   ? std::nullopt
                                   : characterNamed(text.substr(1, end - 1))) {
            appendUtf8(result, *named);
            text.remove_prefix(end + 1);
        } else {
            result += text[0];
            text.remove_prefix(1);
        }
    }
    return result;
}

std::string escaped(std::string_view text)
{
    std::string result;
    while (!text.empty()) {
        const std::uint32_t code = takeCodePoint(text).value_or(U'\uFFFD');
        if (code == '"' || code == '&') {
            // igraph knows references by name only.
            result += code == '"' ? "&quot;" : "&amp;";
        } else if (code < ' ' || code > '~') {
            result += fmt::format("&#{};", code);
        } else {
            result += static_cast<char>(code);
        }
    }
    return result;
}

/// A key with a plain value, or with a list of further entries.
struct Entry {
    std::string_view key;
    std::size_t line = 0;
    /// Without its quotes, but still escaped.
    std::string_view value;
    std::vector<Entry> entries;

    const Entry* find(std::string_view wanted) const
    {
        const auto found = std::ranges::find(entries, wanted, &Entry::key);
        return found == entries.end() ? nullptr : &*found;
    }

    std::string_view valueOf(std::string_view wanted) const
    {
        return find(wanted) ? find(wanted)->value : "";
    }
};

class GmlScanner {
public:
    explicit GmlScanner(std::string_view text) : m_rest(text) {}

    /// A bracket, a word or a string with its quotes; empty at the end.
    std::string_view next()
    {
        while (!m_rest.empty() && (isSpace(m_rest[0]) || m_rest[0] == '#')) {
            take(m_rest[0] == '#' ? m_rest.find('\n') : 1);
        }
        if (m_rest.starts_with('"')) {
            return take(std::min(m_rest.find('"', 1), m_rest.size()) + 1);
        }
        return take(std::max<std::size_t>(1, m_rest.find_first_of("[]\" \t\n")));
    }

    Result<void> readEntries(Entry& parent, std::size_t depth)
    {
        if (depth > deepestNesting) {
            return fail("line {}: brackets nest more than {} deep", m_line, deepestNesting);
        }
        for (std::string_view key = next(); key != (depth == 0 ? "" : "]"); key = next()) {
            if (key.empty()) {
                return fail("line {}: the bracket after {} is not closed", parent.line,
                            quote(parent.key));
            }
            if (!isAsciiLetter(key[0]) && key[0] != '_') {
                return fail("line {}: expected a key, but found {}", m_line, quote(key));
            }
            Entry& entry = parent.entries.emplace_back(Entry{.key = key, .line = m_line});
            const std::string_view value = next();
            if (value == "[") {
                ICR_TRY(readEntries(entry, depth + 1));
            } else if (value.empty() || value == "]") {
                return fail("line {}: {} has no value", entry.line, quote(key));
            } else if (value[0] == '"' && (value.size() == 1 || value.back() != '"')) {
                return fail("line {}: a quotation mark is opened and not closed", entry.line);
            } else {
                entry.value = value[0] == '"' ? value.substr(1, value.size() - 2) : value;
            }
        }
        return {};
    }

private:
    std::string_view take(std::size_t length)
    {
        const std::string_view taken = m_rest.substr(0, length);
        m_rest.remove_prefix(taken.size());
        m_line += static_cast<std::size_t>(std::ranges::count(taken, '\n'));
        return taken;
    }

    std::string_view m_rest;
    std::size_t m_line = 1;
};

using NodesById = std::map<std::string_view, NodeId>;

Result<void> addNode(Diagram& diagram, NodesById& nodes, const Entry& entry)
{
    if (!entry.find("id")) {
        return fail("a node has no id");
    }
    const std::string name = unescaped(entry.valueOf(entry.find("label")  ? "label"
                                                     : entry.find("name") ? "name"
                                                                          : "id"));
    if (diagram.find(trim(name))) {
        return fail("two nodes are called {}", quote(name));
    }
    const Result<NodeId> node = diagram.addNode(name);
    ICR_TRY(node);
    if (!nodes.emplace(entry.valueOf("id"), *node).second) {
        return fail("two nodes have the id {}", quote(entry.valueOf("id")));
    }
    if (truthOf(entry.valueOf("outcome")) == true) {
        diagram.markOutcome(*node);
    }
    if (truthOf(entry.valueOf("observed")) == false || truthOf(entry.valueOf("latent")) == true) {
        diagram.markLatent(*node);
    }
    if (const Entry* graphics = entry.find("graphics")) {
        const std::optional<double> x = parseNumber(graphics->valueOf("x"));
        const std::optional<double> y = parseNumber(graphics->valueOf("y"));
        if (x && y) {
            diagram.setPosition(*node, {*x, *y});
        }
    }
    return {};
}

Result<void> addEdge(Diagram& diagram, const NodesById& nodes, const Entry& entry, EdgeType usual)
{
    for (const std::string_view end : {"source", "target"}) {
        if (!nodes.contains(entry.valueOf(end))) {
            return fail("the edge's {} {} is not the id of a node", end, quote(entry.valueOf(end)));
        }
    }
    return addMarkedEdge(diagram, nodes.at(entry.valueOf("source")),
                         nodes.at(entry.valueOf("target")),
                         parseEdgeMarks(unescaped(entry.valueOf("type"))).value_or(marksOf(usual)));
}

} // namespace

bool isGml(std::string_view text)
{
    GmlScanner scanner(text);
    std::string_view key = scanner.next();
    while (key == "Creator" || key == "Version") {
        scanner.next();
        key = scanner.next();
    }
    return key == "graph" && scanner.next() == "[" &&
           scanner.next().find('=') == std::string_view::npos;
}

Result<ParsedGraph> parseGml(std::string_view text)
{
    Entry file;
    ICR_TRY(GmlScanner(text).readEntries(file, 0));
    if (const auto count = std::ranges::count(file.entries, "graph", &Entry::key); count != 1) {
        return fail("a GML file should hold one graph, but this has {}", count);
    }
    const Entry& content = *file.find("graph");
    const bool directed = truthOf(content.valueOf("directed")) == true;
    ParsedGraph graph;
    NodesById nodes;
    for (const Entry& entry : content.entries) {
        if (entry.key == "node") {
            ICR_TRY(atLine(entry.line, addNode(graph.diagram, nodes, entry)));
        }
    }
    for (const Entry& entry : content.entries) {
        if (entry.key == "edge") {
            ICR_TRY(
                atLine(entry.line, addEdge(graph.diagram, nodes, entry,
                                           directed ? EdgeType::Directed : EdgeType::Undirected)));
        }
    }
    if (!directed && !graph.diagram.edges().empty()) {
        graph.warnings.emplace_back(R"(the graph lacks "directed 1", so its edges are undirected)");
    }
    return graph;
}

std::string writeGml(const Diagram& diagram)
{
    std::set<std::pair<NodeId, NodeId>> ends;
    for (const DiagramEdge& edge : diagram.edges()) {
        ends.emplace(edge.from, edge.to);
    }
    std::string text = "graph [\n  directed 1\n";
    text += ends.size() < diagram.edges().size() ? "  multigraph 1\n" : "";
    std::size_t id = 0;
    for (const DiagramNode& node : diagram.nodes()) {
        text += fmt::format("  node [\n    id {}\n    label \"{}\"\n", id++, escaped(node.name));
        text += node.outcome ? "    outcome 1\n" : "";
        text += node.latent ? "    observed \"no\"\n" : "";
        if (node.position) {
            text += fmt::format("    graphics [ x {:.3f} y {:.3f} ]\n", node.position->x,
                                node.position->y);
        }
        text += "  ]\n";
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        text += fmt::format("  edge [\n    source {}\n    target {}\n", indexOf(edge.from),
                            indexOf(edge.to));
        if (edge.type != EdgeType::Directed) {
            text += fmt::format("    type \"{}\"\n", edgeSymbol(edge.type));
        }
        text += "  ]\n";
    }
    return text + "]\n";
}

} // namespace icr
