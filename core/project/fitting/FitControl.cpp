#include "core/project/fitting/FitControl.h"

#include <mutex>

namespace icr {

void forEachCounted(std::size_t count, const FitControl& control,
                    const std::function<void(std::size_t)>& work)
{
    std::mutex reporting;
    std::size_t done = 0;
    forEachInParallel(count, control.threads, [&](std::size_t at) {
        if (control.stop.stop_requested()) {
            return;
        }
        work(at);
        if (const std::scoped_lock lock(reporting); control.onProgress) {
            control.onProgress(++done, count);
        }
    });
}

} // namespace icr
