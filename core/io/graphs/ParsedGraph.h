#pragma once

#include "core/graph/Diagram.h"

namespace icr {

/// How deep the brackets of a graph file may nest.
inline constexpr std::size_t deepestNesting = 64;

struct ParsedGraph {
    Diagram diagram;
    /// What was skipped or assumed, for the user to check.
    std::vector<std::string> warnings;
};

/// Whether DAGitty, DOT and R read it as part of a name without quotes. DAGitty itself wants quotes
/// around other scripts, but without them the meaning is as clear.
bool isNameCharacter(char c);

/// Reads `x,y`.
std::optional<Point> parsePosition(std::string_view text);

/// For the nodes that a file marks as having decided which rows were collected.
std::string selectionWarning(std::string_view name);

/// Puts the line in front of an error.
template <class T>
[[nodiscard]] Result<T> atLine(std::size_t line, Result<T> result)
{
    if (!result) {
        return fail("line {}: {}", line, result.error().message);
    }
    return result;
}

} // namespace icr
