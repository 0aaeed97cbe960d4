#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Whether the text has a `~`, and is R code or nothing but formulas up to it.
bool isFormulas(std::string_view text);

/// Reads `y ~ a + b`, as ggdag and lavaan write it. `a ~~ b` is a hidden common cause, and
/// `f =~ a + b` a latent one. A path that lavaan would fix to 0 is no edge.
[[nodiscard]] Result<ParsedGraph> parseFormulas(std::string_view text);

} // namespace icr
