#pragma once

#include "core/base/Result.h"

#include <functional>
#include <vector>

namespace icr::cli {

using Words = std::vector<std::string>;
using IsName = std::function<Result<void>(std::string_view)>;
using Assign = std::function<Result<void>(std::string_view name, std::string_view value)>;

/// For a flag whose values are NAME=VALUE. Names and values may contain "=" too, so each one is
/// tried as the divider.
Result<void> forEachPair(std::string_view flag, const Words& pairs, const IsName& isName,
                         const Assign& assign);

} // namespace icr::cli
