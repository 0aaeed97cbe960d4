#pragma once

#include "core/io/graphs/ParsedGraph.h"

namespace icr {

/// Whether one of the first rows names a cause column and an effect column, as `from,to` does.
bool hasEdgeListHeader(std::string_view text);

/// Whether the first row has a cell, between commas or the like, that holds only an edge type.
bool hasEdgeTypeCell(std::string_view text);

/// Reads delimited text with one edge a row. Without a header, a row is `cause,effect`,
/// `cause,effect,type` or `cause,type,effect`.
[[nodiscard]] Result<ParsedGraph> parseEdgeList(std::string_view text);

/// `from,to,type`, and a row with only `from` for each node without edges.
std::string writeEdgeList(const Diagram& diagram);

} // namespace icr
