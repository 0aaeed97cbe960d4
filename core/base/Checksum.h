#pragma once

#include <string>
#include <string_view>

namespace icr {

/// In hexadecimal, as `sha256sum` prints it.
std::string sha256Of(std::string_view bytes);

} // namespace icr
