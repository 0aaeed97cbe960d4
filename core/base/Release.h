#pragma once

#include <string>
#include <string_view>

namespace icr {

/// Such as "0.2.0".
std::string_view programVersion();

/// In UTC, such as "2026-03-01".
std::string today();

/// For the program and for its method.
std::string citationAsBibtex();

} // namespace icr
