#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Whether the text starts like `[a][b|a]`, or as R prints that.
bool isModelString(std::string_view text);
/// Reads bnlearn's `[a][b|a][c|a:b]`.
[[nodiscard]] Result<ParsedGraph> parseModelString(std::string_view text);

} // namespace icr
