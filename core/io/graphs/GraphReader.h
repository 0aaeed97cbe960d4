#pragma once

#include "core/io/graphs/AdjacencyMatrix.h"
#include "core/io/graphs/GraphFormat.h"

#include <filesystem>

namespace icr {

inline constexpr std::size_t largestGraphFile = std::size_t{4} << 20;

struct GraphOptions {
    /// Detected from the content if unset.
    std::optional<GraphFormat> format;
    MatrixOrientation orientation = MatrixOrientation::RowIsCause;
    /// Of a matrix. Without one, its entries decide.
    std::optional<MatrixTool> tool;
};

struct ImportedGraph {
    /// Has at least one node.
    Diagram diagram;
    GraphFormat format = GraphFormat::Edges;
    /// What was skipped or assumed. Show these to the user.
    std::vector<std::string> warnings;
};

/// Reads the contents of a file, or pasted text, in any encoding and graph format.
[[nodiscard]] Result<ImportedGraph> importGraph(std::string_view bytes,
                                                const GraphOptions& options = {});

/// Errors and warnings start with the path.
[[nodiscard]] Result<ImportedGraph> readGraph(const std::filesystem::path& path,
                                              const GraphOptions& options = {});

/// `readGraph` for a caller with nobody to show warnings to.
[[nodiscard]] Result<Diagram> readDiagram(const std::filesystem::path& path);

} // namespace icr
