#pragma once

#include "core/graph/Diagram.h"

namespace icr {

enum class EndMark { Tail, Arrow, Circle };

/// What is drawn at the two ends of an edge, in the order that the file names its nodes.
struct EdgeMarks {
    EndMark first = EndMark::Tail;
    EndMark second = EndMark::Arrow;

    bool operator==(const EdgeMarks&) const = default;
};

EdgeMarks marksOf(EdgeType type);

/// Reads an edge drawn with dashes, such as `<-`, `-->`, `---`, `o->` or `@-@`.
std::optional<EdgeMarks> parseEdgeMarks(std::string_view symbol);

/// Adds the edge, turned round if its arrow points at the first node. Refuses a circle opposite a
/// tail, which no edge type stands for.
[[nodiscard]] Result<void> addMarkedEdge(Diagram& diagram, NodeId first, NodeId second,
                                         EdgeMarks marks);

/// The same, and adds the nodes if they are new.
[[nodiscard]] Result<void> addMarkedEdge(Diagram& diagram, std::string_view first,
                                         std::string_view second, EdgeMarks marks);

} // namespace icr
