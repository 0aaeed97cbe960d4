#pragma once

#include "core/graph/Diagram.h"
#include "core/io/graphs/GraphOptions.h"

namespace icr {

struct ExportedGraph {
    std::string text;
    /// Each renaming, and each mark that the format cannot hold. Show these to the user.
    std::vector<std::string> warnings;
};

/// Keeps every node and edge. A name that the format cannot hold becomes the nearest free one that
/// it can. Refuses a format that is not among `writableGraphFormats`.
[[nodiscard]] Result<ExportedGraph> exportGraph(const Diagram& diagram, GraphFormat format);

} // namespace icr
