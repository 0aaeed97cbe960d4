#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Programs disagree on this, and a matrix does not show which it follows.
enum class MatrixOrientation { RowIsCause, RowIsEffect };

/// Whether the text is delimited rows of numbers, and not an edge list of numbered nodes.
bool isAdjacencyMatrix(std::string_view text);

/// Reads a square matrix, with or without names above and beside it. Its entries are 0 and 1,
/// weights, or the codes for edge ends of pcalg or causal-learn; a warning says which was assumed.
/// `RowIsEffect` transposes the matrix first.
[[nodiscard]] Result<ParsedGraph> parseAdjacencyMatrix(std::string_view text,
                                                       MatrixOrientation orientation);

} // namespace icr
