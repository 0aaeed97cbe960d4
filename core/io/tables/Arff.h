#pragma once

#include "core/base/Result.h"
#include "core/data/TextTable.h"

namespace icr {

/// Whether the first line that is no comment begins with @relation.
bool isArff(std::string_view text);

/// Weka's format, in its dense form. A nominal attribute declares its levels.
[[nodiscard]] Result<TextTable> readArff(std::string_view text);

} // namespace icr
