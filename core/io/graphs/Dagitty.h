#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Reads DAGitty model code, with or without the `dag { }` around it.
[[nodiscard]] Result<ParsedGraph> parseDagitty(std::string_view text);

/// The nearest name that DAGitty accepts.
std::string dagittyName(std::string_view name);

/// Each name must be one that `dagittyName` leaves as it is.
std::string writeDagitty(const Diagram& diagram);

} // namespace icr
