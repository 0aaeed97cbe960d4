#include "app/flags/GraphFlags.h"

#include "app/flags/Questions.h"
#include "app/flags/TableFlags.h"
#include "core/base/Paths.h"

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
    Result<ImportedGraph> graph = readGraph(pathOfText(path), options, inquiry);
    ICR_TRY(graph);
    const Result<void> settled = settle(inquiry.diagnostics(), assume);
    return settled ? std::move(graph) : failAt(path, settled.error());
}

void addGraphFile(const Flags& flags, GraphFileArguments& arguments)
{
    flags.once({"--graph-format", "FORMAT",
                "Read the graph as edges, dagitty, dot, gml, tetrad, matrix, model-string, "
                "formulas, bif, net or xdsl (default: detect)"},
               [&](const std::string& word) {
                   std::vector<GraphFormat> all;
                   while (all.size() < graphFormatCount) {
                       all.push_back(static_cast<GraphFormat>(all.size()));
                   }
                   return parseGraphFormat(word, all).map(
                       [&](GraphFormat format) { arguments.format = format; });
               });
    flags.once({"--matrix", "TOOL",
                fmt::format("The program that wrote an adjacency matrix: {}",
                            fmt::join(matrixToolNames, ", "))},
               [&](const std::string& word) {
                   return chooseWord(word, matrixToolNames).map([&](std::size_t at) {
                       arguments.tool = static_cast<MatrixTool>(at);
                   });
               });
    flags.toggle("--transpose", "In an adjacency matrix, the row is the effect",
                 arguments.transpose);
}

Result<GraphFormat> parseGraphFormat(std::string_view word, std::span<const GraphFormat> allowed)
{
    std::vector<std::string_view> names(allowed.size());
    std::ranges::transform(allowed, names.begin(), graphFormatName);
    return chooseWord(word, names).map([&](std::size_t at) { return allowed[at]; });
}

} // namespace icr::cli
