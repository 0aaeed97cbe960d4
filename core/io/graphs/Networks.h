#pragma once

#include "core/io/graphs/GraphOptions.h"
#include "core/io/graphs/ParsedGraph.h"

namespace icr {

// Bayesian networks of nodes with states. Decisions, utilities and continuous nodes are refused by
// name.

/// Bif, Hugin or Xdsl, if the text starts as one does.
std::optional<GraphFormat> networkFormatOf(std::string_view text);

[[nodiscard]] Result<ParsedGraph> parseBif(std::string_view text);
/// Hugin's `.net`.
[[nodiscard]] Result<ParsedGraph> parseHugin(std::string_view text);
/// GeNIe's.
[[nodiscard]] Result<ParsedGraph> parseXdsl(std::string_view text);

} // namespace icr
