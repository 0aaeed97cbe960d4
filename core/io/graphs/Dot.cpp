#include "core/io/graphs/Dot.h"

#include "core/base/Text.h"
#include "core/data/Cells.h"
#include "core/graph/Graphviz.h"
#include "core/io/graphs/DotScreening.h"
#include "core/io/graphs/EdgeMarks.h"

#include <cgraph.h>
#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace icr {
namespace {

std::string_view attribute(void* object, std::string name)
{
    const char* value = agget(object, name.data());
    return value ? value : "";
}

EndMark markDrawnAs(std::string_view shape)
{
    return shape == "none" ? EndMark::Tail : shape == "odot" ? EndMark::Circle : EndMark::Arrow;
}

EdgeMarks marksDrawn(Agedge_t* edge, bool directed)
{
    const std::string_view dir = attribute(edge, "dir");
    const std::string_view tail = attribute(edge, "arrowtail");
    const std::string_view head = attribute(edge, "arrowhead");
    // Without `dir` Graphviz does not draw an arrowtail, but whoever wrote one meant it.
    const bool hasTail = dir.empty() ? !tail.empty() : dir == "back" || dir == "both";
    const bool hasHead = dir.empty() ? directed || !head.empty() : dir != "back" && dir != "none";
    return {hasTail ? markDrawnAs(tail) : EndMark::Tail,
            hasHead ? markDrawnAs(head) : EndMark::Tail};
}

/// Whether an id is like `7`, `n7` or `node7`.
bool onlyNumbers(std::string_view id)
{
    const std::string folded = foldName(id.substr(0, id.find_last_not_of("0123456789") + 1));
    return !id.empty() && isDigit(id.back()) &&
           (folded.empty() || folded == "n" || folded == "node");
}

/// Graphviz would draw some names as others.
std::string labelFor(std::string_view name)
{
    return replaceAll(replaceAll(name, "&", "&amp;"), "\\", "\\\\");
}

/// Empty if the label adds nothing to the id, or is markup.
std::string labelOf(Agnode_t* node)
{
    char* label = agget(node, std::string("label").data());
    if (!label || aghtmlstr(label) != 0 || trim(label) == labelFor(trim(agnameof(node)))) {
        return {};
    }
    const std::string text = replaceAll(replaceAll(label, "\\N", agnameof(node)), "\\n", " ");
    return trim(text) == trim(agnameof(node)) ? "" : std::string(trim(text));
}

std::vector<std::string> chooseNames(const std::vector<Agnode_t*>& nodes,
                                     std::vector<std::string>& warnings)
{
    std::vector<std::string> ids;
    std::vector<std::string> labels;
    std::vector<std::string> named;
    for (Agnode_t* node : nodes) {
        ids.emplace_back(agnameof(node));
        const std::string label = labelOf(node);
        labels.push_back(label.empty() ? ids.back() : label);
        // As igraph writes it.
        named.emplace_back(attribute(node, "name").empty() ? labels.back()
                                                           : attribute(node, "name"));
    }
    for (const std::vector<std::string>& names : {named, labels}) {
        if (std::ranges::all_of(ids, onlyNumbers) &&
            std::set(names.begin(), names.end()).size() == names.size()) {
            return names;
        }
    }
    if (const auto [id, label] = std::ranges::mismatch(ids, labels); id != ids.end()) {
        warnings.push_back(fmt::format("variables are named by id and not by label: {}, not {}",
                                       quote(*id), quote(*label)));
    }
    return ids;
}

void describe(Diagram& diagram, NodeId id, Agnode_t* node)
{
    if (truthOf(attribute(node, "outcome")) == true) {
        diagram.markOutcome(id);
    }
    if (truthOf(attribute(node, "observed")) == false ||
        truthOf(attribute(node, "latent")) == true) {
        diagram.markLatent(id);
    }
    if (const auto position = parsePosition(replaceAll(attribute(node, "pos"), "!", ""))) {
        diagram.setPosition(id, {position->x, 0 - position->y});
    }
}

Result<ParsedGraph> convert(Agraph_t* dot)
{
    std::vector<Agnode_t*> nodes;
    std::vector<Agedge_t*> edges;
    for (Agnode_t* node = agfstnode(dot); node; node = agnxtnode(dot, node)) {
        nodes.push_back(node);
        for (Agedge_t* edge = agfstout(dot, node); edge; edge = agnxtout(dot, edge)) {
            edges.push_back(edge);
        }
    }
    std::ranges::sort(edges, {}, [](Agedge_t* edge) { return std::size_t{AGSEQ(edge)}; });

    ParsedGraph graph;
    const std::vector<std::string> names = chooseNames(nodes, graph.warnings);
    std::map<Agnode_t*, NodeId> ids;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const Result<NodeId> id = graph.diagram.addNode(names[index]);
        ICR_TRY(id);
        describe(graph.diagram, *id, nodes[index]);
        ids[nodes[index]] = *id;
    }
    for (Agedge_t* edge : edges) {
        const NodeId tail = ids[agtail(edge)];
        const NodeId head = ids[aghead(edge)];
        if (attribute(edge, "style").starts_with("invis")) {
            graph.warnings.push_back(fmt::format(
                "the invisible edge between {} and {} only serves the layout, and is left out",
                quote(graph.diagram.name(tail)), quote(graph.diagram.name(head))));
        } else {
            ICR_TRY(
                addMarkedEdge(graph.diagram, tail, head, marksDrawn(edge, agisdirected(dot) != 0)));
        }
    }
    return graph;
}

std::string firstMessage(std::string_view messages)
{
    const std::string_view line = messages.substr(0, messages.find('\n'));
    return std::string(trim(line.substr(line.find(':') + 1)));
}

std::string dotSpelling(std::string_view name)
{
    return '"' + replaceAll(name, "\"", "\\\"") + '"';
}

std::string_view shapeOf(EndMark mark)
{
    return mark == EndMark::Tail ? "none" : mark == EndMark::Circle ? "odot" : "normal";
}

} // namespace

Result<ParsedGraph> parseDot(std::string_view text)
{
    const Result<std::string> screened = screenDot(text);
    ICR_TRY(screened);
    const GraphvizSession session;
    // The line directive restarts the line count, which some releases carry over between texts.
    const GraphvizGraph dot(agmemread(("\n# 1\n" + *screened).c_str()));
    // A warning is refused too: Graphviz only warns when it splits a name like 1st in two.
    if (const std::string messages = session.messages(); !messages.empty()) {
        return fail("{} (in DOT, names other than plain words and numbers need double quotes)",
                    firstMessage(messages));
    }
    if (!dot) {
        return fail("there is no DOT graph in the text");
    }
    return convert(dot.get());
}

std::string dotName(std::string_view name)
{
    const std::string usable = replaceAll(replaceAll(name, "\n", " "), "\\\"", "\\_\"");
    return usable + (usable.ends_with('\\') ? "_" : "");
}

std::string writeDot(const Diagram& diagram)
{
    std::string text = "digraph {\n";
    for (const DiagramNode& node : diagram.nodes()) {
        std::vector<std::string> attributes;
        if (node.name.starts_with('%') || labelFor(node.name) != node.name) {
            attributes.push_back("label=" + dotSpelling(labelFor(node.name)));
        }
        if (node.outcome) {
            attributes.emplace_back(R"(outcome="yes")");
        }
        if (node.latent) {
            attributes.emplace_back(R"(observed="no")");
        }
        if (node.position) {
            attributes.push_back(
                fmt::format(R"(pos="{:.3f},{:.3f}")", node.position->x, 0 - node.position->y));
        }
        text += "    " + dotSpelling(node.name);
        text += attributes.empty() ? ";\n" : fmt::format(" [{}];\n", fmt::join(attributes, ", "));
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        text += fmt::format("    {} -> {}", dotSpelling(diagram.name(edge.from)),
                            dotSpelling(diagram.name(edge.to)));
        if (edge.type != EdgeType::Directed) {
            text +=
                fmt::format(R"( [dir="both", arrowtail="{}", arrowhead="{}"])",
                            shapeOf(marksOf(edge.type).first), shapeOf(marksOf(edge.type).second));
        }
        text += ";\n";
    }
    return text + "}\n";
}

} // namespace icr
