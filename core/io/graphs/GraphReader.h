#pragma once

#include "core/base/Result.h"
#include "core/graph/Diagram.h"
#include "core/io/graphs/GraphOptions.h"

#include <filesystem>

namespace icr {

class Inquiry;

inline constexpr std::size_t largestGraphFile = std::size_t{4} << 20;

struct ImportedGraph {
    /// Has at least one node.
    Diagram diagram;
    GraphFormat format = GraphFormat::Edges;
    /// What was skipped or assumed. Show these to the user.
    std::vector<std::string> warnings;
};

/// Reads the contents of a file, or pasted text, in any encoding and graph format. A matrix may
/// raise a question, and is then read as answered or proposed.
[[nodiscard]] Result<ImportedGraph> importGraph(std::string_view bytes, const GraphOptions& options,
                                                Inquiry& inquiry);

/// Errors and warnings start with the path.
[[nodiscard]] Result<ImportedGraph> readGraph(const std::filesystem::path& path,
                                              const GraphOptions& options, Inquiry& inquiry);

/// These two fail if the graph raises a question.
[[nodiscard]] Result<ImportedGraph> importGraph(std::string_view bytes,
                                                const GraphOptions& options = {});
[[nodiscard]] Result<ImportedGraph> readGraph(const std::filesystem::path& path,
                                              const GraphOptions& options = {});

} // namespace icr
