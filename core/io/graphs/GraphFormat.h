#pragma once

#include <array>
#include <string_view>

namespace icr {

enum class GraphFormat { Edges, Dagitty, Dot, Gml, Tetrad, Matrix };

/// A matrix is only read: no convention says which way round to write it.
inline constexpr std::array writableGraphFormats{GraphFormat::Edges, GraphFormat::Dagitty,
                                                 GraphFormat::Dot, GraphFormat::Gml,
                                                 GraphFormat::Tetrad};

/// As typed on the command line.
constexpr std::string_view graphFormatName(GraphFormat format)
{
    constexpr std::array names{"edges", "dagitty", "dot", "gml", "tetrad", "matrix"};
    return names[static_cast<std::size_t>(format)];
}

} // namespace icr
