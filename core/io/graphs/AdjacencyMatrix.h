#pragma once

#include "core/io/graphs/ParsedGraph.h"

#include <array>

namespace icr {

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

/// Whether the text is delimited rows of numbers, and not an edge list of numbered nodes.
bool isAdjacencyMatrix(std::string_view text);

/// Reads a square matrix, with or without names above and beside it. Its entries are 0 and 1,
/// weights, or the codes for edge ends of pcalg or causal-learn; a warning says which was assumed.
/// `RowIsEffect` transposes the matrix first. With a tool, the matrix is then read as that writes
/// it.
[[nodiscard]] Result<ParsedGraph>
parseAdjacencyMatrix(std::string_view text, MatrixOrientation orientation,
                     std::optional<MatrixTool> tool = std::nullopt);

} // namespace icr
