#pragma once

#include "core/base/Result.h"

#include <map>

namespace icr {

// Both refuse contents that are over a hundred times the size of the file and over 64 MB, or over
// `largestFile`.

[[nodiscard]] Result<std::string> unpackGzip(std::string_view bytes);

/// The files of a zip archive whose names end in one of these ways, by name.
[[nodiscard]] Result<std::map<std::string, std::string>>
unpackZip(std::string_view bytes, std::initializer_list<std::string_view> endings);

} // namespace icr
