#include "app/flags/GraphFlags.h"

#include "app/flags/Questions.h"
#include "core/base/Paths.h"

#include "app/flags/Host.h"
#include <algorithm>
#include <fmt/ranges.h>

namespace icr::cli {

GraphOptions GraphFileArguments::options() const
{
    return {format, transpose ? std::optional(MatrixOrientation::RowIsEffect) : std::nullopt, tool};
}

Result<ImportedGraph> readSettledGraph(const std::string& path, const GraphOptions& options,
                                       bool assume)
{
    Inquiry inquiry;
    Result<ImportedGraph> graph = host().graph(path, options, inquiry);
    ICR_TRY(graph);
    const Result<void> settled = settle(inquiry.diagnostics(), assume);
    return settled ? std::move(graph) : failAt(path, settled.error());
}

void addGraphFile(const Flags& flags, GraphFileArguments& arguments)
{
    flags.choice<GraphFormat>(
        {"--graph-format", "FORMAT",
         "Read the graph as edges, dagitty, dot, gml, tetrad, matrix, model-string, "
         "formulas, bif, net or xdsl (default: detect)"},
        graphFormatNames, arguments.format);
    flags.choice<MatrixTool>({"--matrix", "TOOL",
                              fmt::format("The program that wrote an adjacency matrix: {}",
                                          fmt::join(matrixToolNames, ", "))},
                             matrixToolNames, arguments.tool);
    flags.toggle("--transpose", "In an adjacency matrix, the row is the effect",
                 arguments.transpose);
}

void addOutputFormat(const Flags& flags, GraphFormat& format)
{
    flags.choice<GraphFormat>({"--to", "FORMAT", "edges (default), dagitty, dot, gml or tetrad"},
                              std::span(graphFormatNames).first(writableGraphFormats.size()),
                              format);
}

} // namespace icr::cli
