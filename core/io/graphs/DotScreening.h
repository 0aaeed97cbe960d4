#pragma once

#include "core/base/Result.h"

namespace icr {

/// Makes DOT text safe for Graphviz's parser, which has no limits, cannot be stopped, ignores a
/// second graph, and stays confused after a string or comment that never ends. Lines keep their
/// numbers. A name that starts with % gains a leading space, or Graphviz would forget it.
[[nodiscard]] Result<std::string> screenDot(std::string_view text);

/// The text from the first character that is not white space or in a comment.
std::string_view afterDotComments(std::string_view text);

} // namespace icr
