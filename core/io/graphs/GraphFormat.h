#pragma once

#include <array>
#include <string_view>

namespace icr {

enum class GraphFormat {
    Edges,
    Dagitty,
    Dot,
    Gml,
    Tetrad,
    Matrix,
    ModelString,
    Formulas,
    Bif,
    Hugin,
    Xdsl
};

inline constexpr std::size_t graphFormatCount = static_cast<std::size_t>(GraphFormat::Xdsl) + 1;

/// The others are only read. No convention says which way round to write a matrix.
inline constexpr std::array writableGraphFormats{GraphFormat::Edges, GraphFormat::Dagitty,
                                                 GraphFormat::Dot, GraphFormat::Gml,
                                                 GraphFormat::Tetrad};

/// As typed on the command line.
constexpr std::string_view graphFormatName(GraphFormat format)
{
    constexpr std::array names{"edges",        "dagitty",  "dot", "gml", "tetrad", "matrix",
                               "model-string", "formulas", "bif", "net", "xdsl"};
    return names[static_cast<std::size_t>(format)];
}

} // namespace icr
