#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Whether `graph [` and a key without `=` come first, apart from comments and a `Creator` line.
bool isGml(std::string_view text);

/// Reads Graph Modelling Language. Without `directed 1`, every edge is undirected.
[[nodiscard]] Result<ParsedGraph> parseGml(std::string_view text);

/// ASCII only. An edge that is not directed carries its type in a `type` key.
std::string writeGml(const Diagram& diagram);

} // namespace icr
