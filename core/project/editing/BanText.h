#pragma once

#include "core/recourse/actions/ActionRule.h"

namespace icr {

/// `LEVEL` rules a target out, `FROM->TO` one transition, and `FROM->` every move from a value.
/// `levels` is empty for a number.
[[nodiscard]] Result<Ban> parseBan(std::string_view text, const std::vector<std::string>& levels);

} // namespace icr
