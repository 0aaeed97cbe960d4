#pragma once

#include "core/base/Inquiry.h"
#include "core/io/graphs/GraphOptions.h"
#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Whether the text is delimited rows of numbers, and not an edge list of numbered nodes.
bool isAdjacencyMatrix(std::string_view text);

/// Reads a square matrix, with or without names above and beside it. Its entries are 0 and 1,
/// weights, or the codes for edge ends of pcalg or causal-learn. It asks which program wrote the
/// matrix, unless the options say so or all that could have written it agree.
[[nodiscard]] Result<ParsedGraph>
parseAdjacencyMatrix(std::string_view text, const GraphOptions& options, Inquiry& inquiry);

} // namespace icr
