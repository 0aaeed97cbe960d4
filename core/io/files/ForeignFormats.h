#pragma once

#include "core/base/Result.h"

namespace icr {

/// Refuses a binary file of a known format that holds no table which is read. The error names the
/// format, and says how to convert it.
[[nodiscard]] Result<void> refuseForeignBytes(std::string_view bytes);

/// Likewise for text that is JSON or markup.
[[nodiscard]] Result<void> refuseForeignText(std::string_view text);

} // namespace icr
