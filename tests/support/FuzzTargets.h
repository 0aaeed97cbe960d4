#pragma once

#include "core/base/Result.h"

#include <span>

namespace icr::test {

/// Feeds any bytes to one parser, and uses what it accepts.
struct FuzzTarget {
    std::string_view name;
    /// Whether the parser accepted them. An error is a promise that it broke.
    Result<bool> (*feed)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace icr::test
