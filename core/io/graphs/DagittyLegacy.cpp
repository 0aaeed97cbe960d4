#include "core/io/graphs/DagittyLegacy.h"

#include "core/base/Text.h"
#include "core/io/files/Encoding.h"
#include "core/project/editing/KindEdits.h"

#include <algorithm>
#include <charconv>

namespace icr {
namespace {

struct Line {
    std::size_t number;
    std::vector<std::string_view> words;
};

/// The lines before and after the first empty one that follows some text.
struct Sections {
    std::vector<Line> nodes;
    std::vector<Line> edges;
};

Sections sectionsOf(std::string_view text)
{
    Sections sections;
    bool inEdges = false;
    std::size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        Line read{++number, splitWords(line)};
        if (read.words.empty()) {
            inEdges = !sections.nodes.empty();
        } else {
            (inEdges ? sections.edges : sections.nodes).push_back(std::move(read));
        }
    }
    return sections;
}

bool isNodeLine(const Line& line)
{
    const std::vector<std::string_view>& words = line.words;
    return (words.size() == 2 || (words.size() == 3 && words[2].starts_with('@'))) &&
           words[1].find_first_not_of("1EOAU") == std::string_view::npos;
}

Result<std::string> percentDecoded(std::string_view name)
{
    std::string bytes;
    for (std::size_t at = 0; at < name.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = name.data() + at + 1;
        const bool encoded = name[at] == '%' && at + 2 < name.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        bytes += encoded ? static_cast<char>(byte) : name[at];
        at += encoded ? 2 : 0;
    }
    Result<DecodedText> decoded = decodeText(bytes);
    if (!decoded) {
        return fail("the name {} does not decode to text", quote(name));
    }
    return std::move(decoded->text);
}

Result<void> addNode(Diagram& diagram, const Line& line)
{
    if (!isNodeLine(line)) {
        return fail("expected a name, a status (1, E, O, A or U) and a position such as @1,2");
    }
    const Result<std::string> name = percentDecoded(line.words[0]);
    ICR_TRY(name);
    if (diagram.find(trim(*name))) {
        return fail("two nodes are called {}", quote(*name));
    }
    const Result<NodeId> node = diagram.addNode(*name);
    ICR_TRY(node);
    if (line.words[1].find('O') != std::string_view::npos) {
        diagram.markOutcome(*node);
    }
    for (const auto& [letter, mark] :
         {std::pair{'E', StudyMark::Exposure}, {'A', StudyMark::Adjusted}}) {
        if (line.words[1].find(letter) != std::string_view::npos) {
            diagram.mark(*node, mark);
        }
    }
    if (line.words[1].find('U') != std::string_view::npos) {
        diagram.markLatent(*node);
    }
    if (const auto at =
            line.words.size() > 2 ? parsePosition(line.words[2].substr(1)) : std::nullopt) {
        diagram.setPosition(*node, *at);
    }
    return {};
}

bool isMatrix(const Diagram& diagram, const std::vector<Line>& lines)
{
    const auto isRow = [&](const Line& line) {
        return line.words.size() == diagram.nodes().size() &&
               std::ranges::all_of(line.words, [](auto w) { return w == "0" || w == "1"; });
    };
    return lines.size() == diagram.nodes().size() && std::ranges::all_of(lines, isRow);
}

using Arrows = std::set<std::pair<NodeId, NodeId>>;

Arrows matrixArrows(const std::vector<Line>& rows)
{
    Arrows arrows;
    for (std::size_t cause = 0; cause < rows.size(); ++cause) {
        for (std::size_t effect = 0; effect < rows.size(); ++effect) {
            if (rows[cause].words[effect] == "1") {
                arrows.emplace(nodeAt(cause), nodeAt(effect));
            }
        }
    }
    return arrows;
}

Result<Arrows> listedArrows(const Diagram& diagram, const std::vector<Line>& lines)
{
    Arrows arrows;
    for (const Line& line : lines) {
        std::optional<NodeId> parent;
        for (const std::string_view word : line.words) {
            if (word.starts_with('@')) {
                continue; // The bend of the edge before it.
            }
            const Result<std::string> name = atLine(line.number, percentDecoded(word));
            ICR_TRY(name);
            const std::optional<NodeId> node = diagram.find(trim(*name));
            if (!node) {
                return fail("line {}: {} is not among the nodes", line.number, quote(*name));
            }
            if (parent) {
                arrows.emplace(*parent, *node);
            } else {
                parent = node;
            }
        }
    }
    return arrows;
}

} // namespace

bool isLegacyDagitty(std::string_view text)
{
    const Sections sections = sectionsOf(text);
    if (sections.nodes.empty() || !isNodeLine(sections.nodes[0])) {
        return false;
    }
    return sections.nodes[0].words.size() == 3 ||
           (!sections.edges.empty() && std::ranges::all_of(sections.nodes, isNodeLine));
}

Result<ParsedGraph> parseLegacyDagitty(std::string_view text)
{
    const Sections sections = sectionsOf(text);
    Diagram diagram;
    for (const Line& line : sections.nodes) {
        ICR_TRY(atLine(line.number, addNode(diagram, line)));
    }
    const Result<Arrows> arrows = isMatrix(diagram, sections.edges)
                                      ? matrixArrows(sections.edges)
                                      : listedArrows(diagram, sections.edges);
    ICR_TRY(arrows);
    for (const auto& [cause, effect] : *arrows) {
        const bool mutual = cause != effect && arrows->contains({effect, cause});
        ICR_TRY(
            diagram.addEdge({cause, effect, mutual ? EdgeType::Bidirected : EdgeType::Directed}));
    }
    return ParsedGraph{std::move(diagram)};
}

} // namespace icr
