#include "core/io/graphs/Tetrad.h"

#include "core/base/Text.h"
#include "core/io/graphs/EdgeMarks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fmt/ranges.h>

namespace icr {
namespace {

constexpr std::string_view nodesHeading = "graph nodes:";
constexpr std::string_view edgesHeading = "graph edges:";

bool isEnclosed(std::string_view name, char open, char close)
{
    return name.size() > 2 && name.front() == open && name.back() == close;
}

bool isMarked(std::string_view name)
{
    return isEnclosed(name, '(', ')') || isEnclosed(name, '[', ']');
}

Result<NodeId> addNode(ParsedGraph& graph, std::string_view written)
{
    const std::string_view name =
        isMarked(written) ? written.substr(1, written.size() - 2) : written;
    const bool isNew = !graph.diagram.find(name);
    Result<NodeId> node = graph.diagram.addNode(name);
    if (node && isEnclosed(written, '(', ')')) {
        graph.diagram.markLatent(*node);
    }
    if (isNew && isEnclosed(written, '[', ']')) {
        graph.warnings.push_back(selectionWarning(name));
    }
    return node;
}

Result<void> addNodes(ParsedGraph& graph, std::string_view line)
{
    const std::string names = replaceAll(line, ",", ";");
    const bool separated = names.find(';') != std::string::npos;
    for (const std::string_view name : separated ? split(names, ';') : splitWords(names)) {
        if (!trim(name).empty()) {
            ICR_TRY(addNode(graph, trim(name)));
        }
    }
    return {};
}

bool isEdgeNumber(std::string_view word)
{
    return word.size() > 1 && word.find_first_not_of("0123456789") == word.size() - 1 &&
           word.back() == '.';
}

Result<void> addEdge(ParsedGraph& graph, std::string_view line)
{
    std::vector<std::string_view> words = splitWords(line);
    if (isEdgeNumber(words[0])) {
        words.erase(words.begin());
    }
    const auto marks = words.size() < 3 ? std::nullopt : parseEdgeMarks(words[1]);
    const auto isAnnotation = [](std::string_view word) {
        return word.starts_with('[') || word == "dd" || word == "nl" || word == "pd" ||
               word == "pl";
    };
    if (words.size() < 3 || (!marks && words[1] != "...") ||
        (words.size() > 3 && !isAnnotation(words[3]))) {
        return fail("{} is not an edge such as \"1. A --> B\", whose names have no spaces",
                    quote(line));
    }
    const Result<NodeId> first = addNode(graph, words[0]);
    ICR_TRY(first);
    const Result<NodeId> second = addNode(graph, words[2]);
    ICR_TRY(second);
    return marks ? addMarkedEdge(graph.diagram, *first, *second, *marks) : Result<void>();
}

} // namespace

bool isTetrad(std::string_view text)
{
    // A search writes its settings first.
    return std::ranges::any_of(split(text, '\n'), [first = true](std::string_view line) mutable {
        const std::string start = foldName(trim(line).substr(0, nodesHeading.size()));
        const bool leads = !start.empty() && std::exchange(first, false);
        return (leads || trim(line).size() == start.size()) &&
               (start == nodesHeading || start == edgesHeading);
    });
}

Result<ParsedGraph> parseTetrad(std::string_view text)
{
    enum class Section { Nodes, Edges, Other };
    Section section = Section::Other;
    ParsedGraph graph;
    std::size_t number = 0;
    bool afterEmptyLine = false;
    for (const std::string_view untrimmed : split(text, '\n')) {
        ++number;
        std::string_view line = trim(untrimmed);
        const std::string start = foldName(line.substr(0, nodesHeading.size()));
        const bool numbered = !line.empty() && isEdgeNumber(splitWords(line)[0]);
        if (start == nodesHeading || start == edgesHeading) {
            section = start == nodesHeading ? Section::Nodes : Section::Edges;
            line = trim(line.substr(nodesHeading.size()));
        } else if (section == Section::Edges && !numbered && line.find(':') != line.npos &&
                   (line.ends_with(':') || afterEmptyLine)) {
            section = Section::Other;
        } else if (section == Section::Nodes && numbered && afterEmptyLine) {
            return fail("line {}: the heading \"Graph Edges:\" is missing", number);
        }
        afterEmptyLine = untrimmed.find_first_not_of(" \t") == std::string_view::npos;
        if (!line.empty() && section != Section::Other) {
            ICR_TRY(atLine(number, section == Section::Nodes ? addNodes(graph, line)
                                                             : addEdge(graph, line)));
        }
    }
    return graph;
}

std::string tetradName(std::string_view name)
{
    std::string usable(name);
    std::ranges::replace_if(
        usable, [](char c) { return isSpace(c) || c == ',' || c == ';'; }, '_');
    if (isMarked(usable)) {
        std::erase_if(usable, [](char c) { return c == '(' || c == ')' || c == '[' || c == ']'; });
    }
    return usable.empty() ? "_" : usable;
}

std::string writeTetrad(const Diagram& diagram)
{
    std::vector<std::string> names;
    names.reserve(diagram.nodes().size());
    for (const DiagramNode& node : diagram.nodes()) {
        names.push_back(node.latent ? '(' + node.name + ')' : node.name);
    }
    std::string text = fmt::format("Graph Nodes:\n{}\n\nGraph Edges:\n", fmt::join(names, ";"));
    constexpr std::array symbols{"-->", "<->", "---", "o->", "o-o"}; // In the order of EdgeType.
    std::size_t number = 0;
    for (const DiagramEdge& edge : diagram.edges()) {
        text += fmt::format("{}. {} {} {}\n", ++number, diagram.name(edge.from),
                            symbols[static_cast<std::size_t>(edge.type)], diagram.name(edge.to));
    }
    return text;
}

} // namespace icr
