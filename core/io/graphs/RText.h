#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

// Graphs as R users write them.

/// Whether the text starts like `[a][b|a]`, or as R prints that.
bool isModelString(std::string_view text);
/// Reads bnlearn's `[a][b|a][c|a:b]`.
[[nodiscard]] Result<ParsedGraph> parseModelString(std::string_view text);

/// Whether a `~` comes before any arrow, brace or double quote that is not in a comment.
bool isFormulas(std::string_view text);
/// Reads `y ~ a + b`, as ggdag and lavaan write it. `a ~~ b` is a hidden common cause, and `f =~ a
/// + b` a latent one.
[[nodiscard]] Result<ParsedGraph> parseFormulas(std::string_view text);

} // namespace icr
