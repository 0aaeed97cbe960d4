#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Whether the text starts as DAGitty's older model code does, with lines like `name E @1,2`.
bool isLegacyDagitty(std::string_view text);

/// Reads the node lines, an empty line, and then lines `parent child child` or a 0/1 matrix.
[[nodiscard]] Result<ParsedGraph> parseLegacyDagitty(std::string_view text);

} // namespace icr
