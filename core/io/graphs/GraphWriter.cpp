#include "core/io/graphs/GraphWriter.h"

#include "core/base/Text.h"
#include "core/io/graphs/Dagitty.h"
#include "core/io/graphs/Dot.h"
#include "core/io/graphs/EdgeList.h"
#include "core/io/graphs/Gml.h"
#include "core/io/graphs/Tetrad.h"
#include "core/project/editing/KindEdits.h"

#include <algorithm>

namespace icr {
namespace {

struct Writer {
    std::string (*write)(const Diagram&);
    /// Null if the format holds any name.
    std::string (*usableName)(std::string_view);
};

/// In the order of `GraphFormat`.
constexpr std::array<Writer, writableGraphFormats.size()> writers{{
    {writeEdgeList, nullptr},
    {writeDagitty, dagittyName},
    {writeDot, dotName},
    {writeGml, nullptr},
    {writeTetrad, tetradName},
}};

Result<Diagram> renamed(const Diagram& diagram, const Writer& writer,
                        std::vector<std::string>& warnings)
{
    Diagram copy;
    for (const DiagramNode& node : diagram.nodes()) {
        const std::string usable = writer.usableName ? writer.usableName(node.name) : node.name;
        std::string name(trim(usable));
        if (name != node.name) {
            for (int suffix = 2; diagram.find(name) || copy.find(name); ++suffix) {
                name = fmt::format("{}_{}", trim(usable), suffix);
            }
            warnings.push_back(fmt::format("{} is written as {}, because the format cannot hold "
                                           "the name",
                                           quote(node.name), quote(name)));
        }
        const Result<NodeId> id = copy.addNode(name);
        ICR_TRY(id);
        if (node.position) {
            copy.setPosition(*id, *node.position);
        }
        if (node.outcome) {
            copy.markOutcome(*id);
        }
        if (node.latent) {
            copy.markLatent(*id);
        }
        for (const StudyMark mark : {StudyMark::Exposure, StudyMark::Adjusted}) {
            if (diagram.has(*id, mark)) {
                copy.mark(*id, mark);
            }
        }
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        ICR_TRY(copy.addEdge(edge));
    }
    return copy;
}

std::vector<std::string> droppedMarks(const Diagram& diagram, GraphFormat format)
{
    std::vector<std::string> found;
    for (const DiagramNode& node : diagram.nodes()) {
        if (node.latent && format == GraphFormat::Edges) {
            found.push_back(fmt::format("an edge list cannot mark {} as latent", quote(node.name)));
        }
    }
    const auto report = [&](bool dropped, std::string_view what, const auto& applies) {
        std::vector<std::string> names;
        for (std::size_t at = 0; at < diagram.nodes().size() && dropped; ++at) {
            names.insert(names.end(), applies(nodeAt(at), diagram.nodes()[at]) ? 1 : 0,
                         diagram.name(nodeAt(at)));
        }
        if (!names.empty()) {
            found.push_back(fmt::format("{} {}", what, quoteList(names)));
        }
    };
    const bool bare = format == GraphFormat::Edges || format == GraphFormat::Tetrad;
    report(format != GraphFormat::Dagitty, "the format drops the exposure mark of",
           [&](NodeId node, const DiagramNode&) { return diagram.has(node, StudyMark::Exposure); });
    report(format != GraphFormat::Dagitty, "the format drops the adjusted mark of",
           [&](NodeId node, const DiagramNode&) { return diagram.has(node, StudyMark::Adjusted); });
    report(bare, "the format drops the outcome mark of",
           [](NodeId, const DiagramNode& node) { return node.outcome; });
    report(format == GraphFormat::Gml,
           "GML has only ASCII, so igraph will show character references such as &#246; in",
           [](NodeId, const DiagramNode& node) {
               return std::ranges::any_of(node.name,
                                          [](char c) { return !isAscii(c) || c < ' ' || c > '~'; });
           });
    if (bare && std::ranges::any_of(diagram.nodes(), [](const DiagramNode& node) {
            return node.position.has_value();
        })) {
        found.emplace_back("the format drops the positions");
    }
    if (diagram.tables().size() > 0) {
        found.emplace_back("the format drops the probability tables");
    }
    if (format == GraphFormat::Gml && !diagram.nonDirectedEdges().empty()) {
        found.emplace_back("GML has one kind of edge per graph, so other programs will take the "
                           "edges marked with a type for directed ones");
    }
    return found;
}

} // namespace

Result<ExportedGraph> exportGraph(const Diagram& diagram, GraphFormat format)
{
    if (std::ranges::count(writableGraphFormats, format) == 0) {
        return fail("a graph cannot be written as a {}", graphFormatName(format));
    }
    const Writer& writer = writers[static_cast<std::size_t>(format)];
    std::vector<std::string> warnings = droppedMarks(diagram, format);
    const Result<Diagram> usable = renamed(diagram, writer, warnings);
    ICR_TRY(usable);
    return ExportedGraph{writer.write(*usable), std::move(warnings)};
}

} // namespace icr
