#include "app/flags/GraphFlags.h"

#include "app/flags/TableFlags.h"

#include <algorithm>

namespace icr::cli {

GraphOptions GraphFileArguments::options() const
{
    return {format, transpose ? MatrixOrientation::RowIsEffect : MatrixOrientation::RowIsCause};
}

void addGraphFile(const Flags& flags, GraphFileArguments& arguments)
{
    flags.once({"--graph-format", "FORMAT",
                "Read the graph as edges, dagitty, dot, gml, tetrad or matrix (default: detect)"},
               [&](const std::string& word) {
                   std::vector all(writableGraphFormats.begin(), writableGraphFormats.end());
                   all.push_back(GraphFormat::Matrix);
                   return parseGraphFormat(word, all).map(
                       [&](GraphFormat format) { arguments.format = format; });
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
