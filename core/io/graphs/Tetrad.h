#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Whether the text starts with `Graph Nodes:` or `Graph Edges:`, or has one as a line.
bool isTetrad(std::string_view text);

[[nodiscard]] Result<ParsedGraph> parseTetrad(std::string_view text);

/// The nearest name without spaces, separators and the brackets that would mark it as latent.
std::string tetradName(std::string_view name);

/// Each name must be one that `tetradName` leaves as it is.
std::string writeTetrad(const Diagram& diagram);

} // namespace icr
