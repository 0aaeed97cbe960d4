#pragma once

#include <array>
#include <optional>
#include <string>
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

/// The first five; the rest are only read. No convention says which way round to write a matrix.
inline constexpr std::array writableGraphFormats{GraphFormat::Edges, GraphFormat::Dagitty,
                                                 GraphFormat::Dot, GraphFormat::Gml,
                                                 GraphFormat::Tetrad};

/// As typed on the command line, in the order of the formats.
inline constexpr std::array<std::string_view, 11> graphFormatNames{
    "edges",        "dagitty",  "dot", "gml", "tetrad", "matrix",
    "model-string", "formulas", "bif", "net", "xdsl"};

constexpr std::string_view graphFormatName(GraphFormat format)
{
    return graphFormatNames[static_cast<std::size_t>(format)];
}

/// Programs disagree on this, and a matrix does not show which it follows.
enum class MatrixOrientation { RowIsCause, RowIsEffect };

/// The program that wrote a matrix, which settles its convention.
enum class MatrixTool {
    Bnlearn,
    Igraph,
    Networkx,
    Dagitty,
    Gcastle,
    Pcalg,
    Tetrad,
    Lingam,
    CausalLearn
};

/// As typed on the command line, in that order.
inline constexpr std::array<std::string_view, 9> matrixToolNames{
    "bnlearn", "igraph", "networkx", "dagitty",     "gcastle",
    "pcalg",   "tetrad", "lingam",   "causal-learn"};

struct GraphOptions {
    /// The format is detected from the content if this is unset.
    std::optional<GraphFormat> format;
    /// `RowIsEffect` transposes a matrix before anything else is done with it.
    std::optional<MatrixOrientation> orientation;
    std::optional<MatrixTool> tool;
    /// The outcome's name, if it is known. It only decides which answer a question proposes.
    std::string outcome;
};

} // namespace icr
