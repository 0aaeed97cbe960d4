#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Reads Graphviz's language. An edge means what `dir`, `arrowhead` and `arrowtail` draw. Nodes are
/// named by their ids, or by their labels if the ids only number them.
[[nodiscard]] Result<ParsedGraph> parseDot(std::string_view text);

/// The nearest name that a quoted DOT string can hold.
std::string dotName(std::string_view name);

/// Each name must be one that `dotName` leaves as it is.
std::string writeDot(const Diagram& diagram);

} // namespace icr
