#pragma once

#include "core/base/Parallel.h"

#include <stop_token>

namespace icr {

/// How a long fit or check runs.
struct FitControl {
    Threads threads = Threads::All;
    std::stop_token stop;
    /// Called from any thread, but from one at a time.
    std::function<void(std::size_t done, std::size_t total)> onProgress;
};

/// `forEachInParallel`, with progress. After a stop request the remaining items are skipped.
void forEachCounted(std::size_t count, const FitControl& control,
                    const std::function<void(std::size_t)>& work);

} // namespace icr
