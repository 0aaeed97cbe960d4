#pragma once

#include "core/base/Result.h"

#include <map>

namespace icr {

// Unpacking refuses contents that are over a hundred times the size of the file and over 64 MB, or
// over `largestFile`.

/// Whether the bytes are compressed by gzip, bzip2 or xz.
bool isCompressed(std::string_view bytes);
[[nodiscard]] Result<std::string> decompress(std::string_view bytes);

/// The files of a zip archive, by their paths.
[[nodiscard]] Result<std::map<std::string, std::string>> unpackZip(std::string_view bytes);

} // namespace icr
