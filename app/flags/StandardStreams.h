#pragma once

#include <cstdio>
#include <string_view>

namespace icr::cli {

bool isTerminal(std::FILE* stream);

/// Writes UTF-8 to `stdout` or `stderr` at once. A terminal shows its characters, and a file or a
/// pipe gets its very bytes. After a failure, `errno` has the cause.
bool writeText(std::FILE* stream, std::string_view text);

} // namespace icr::cli
