#pragma once

#include "app/flags/Flags.h"
#include "core/io/graphs/GraphReader.h"

namespace icr::cli {

/// How to read a graph file.
struct GraphFileArguments {
    std::optional<GraphFormat> format;
    bool transpose = false;
    std::optional<MatrixTool> tool;

    GraphOptions options() const;
};

/// Fails with the graph's open question and the flags that answer it, unless `assume` is set.
[[nodiscard]] Result<ImportedGraph> readSettledGraph(const std::string& path,
                                                     const GraphOptions& options, bool assume);

void addGraphFile(const Flags& flags, GraphFileArguments& arguments);

void addOutputFormat(const Flags& flags, GraphFormat& format);

} // namespace icr::cli
