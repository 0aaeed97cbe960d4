#include "core/io/graphs/EdgeMarks.h"

#include "core/base/Text.h"

#include <array>

namespace icr {
namespace {

/// In the order of `EdgeType`.
constexpr std::array marksByType{
    EdgeMarks{EndMark::Tail, EndMark::Arrow},    EdgeMarks{EndMark::Arrow, EndMark::Arrow},
    EdgeMarks{EndMark::Tail, EndMark::Tail},     EdgeMarks{EndMark::Circle, EndMark::Arrow},
    EdgeMarks{EndMark::Circle, EndMark::Circle},
};

std::optional<EndMark> markOf(char end, char arrow)
{
    if (end == arrow) {
        return EndMark::Arrow;
    }
    if (end == 'o' || end == '@') {
        return EndMark::Circle;
    }
    return end == '-' ? std::optional(EndMark::Tail) : std::nullopt;
}

} // namespace

EdgeMarks marksOf(EdgeType type)
{
    return marksByType[static_cast<std::size_t>(type)];
}

std::optional<EdgeMarks> parseEdgeMarks(std::string_view symbol)
{
    const bool isShort = symbol == "->" || symbol == "<-" || symbol == "--";
    if (!isShort && !(symbol.size() == 3 && symbol[1] == '-')) {
        return std::nullopt;
    }
    const std::optional<EndMark> first = markOf(symbol.front(), '<');
    const std::optional<EndMark> second = markOf(symbol.back(), '>');
    return first && second ? std::optional(EdgeMarks{*first, *second}) : std::nullopt;
}

Result<void> addMarkedEdge(Diagram& diagram, NodeId first, NodeId second, EdgeMarks marks)
{
    for (std::size_t index = 0; index < marksByType.size(); ++index) {
        const auto type = static_cast<EdgeType>(index);
        if (marksByType[index] == marks) {
            return diagram.addEdge({first, second, type});
        }
        if (marksByType[index] == EdgeMarks{marks.second, marks.first}) {
            return diagram.addEdge({second, first, type});
        }
    }
    return fail("the edge between {} and {} has a circle at one end and a tail at the other, which "
                "implies selection bias; give it a direction or remove it",
                quote(diagram.name(first)), quote(diagram.name(second)));
}

Result<void> addMarkedEdge(Diagram& diagram, std::string_view first, std::string_view second,
                           EdgeMarks marks)
{
    const Result<NodeId> firstNode = diagram.addNode(first);
    ICR_TRY(firstNode);
    const Result<NodeId> secondNode = diagram.addNode(second);
    ICR_TRY(secondNode);
    return addMarkedEdge(diagram, *firstNode, *secondNode, marks);
}

} // namespace icr
