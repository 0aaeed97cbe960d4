#include "core/base/Parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <tbb/global_control.h>
#include <thread>
#include <utility>
#include <vector>

namespace icr {

void forEachInParallel(std::size_t count, Threads threads,
                       const std::function<void(std::size_t)>& work)
{
    const auto allowed =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    const int cores = std::min(tbb::info::default_concurrency(), static_cast<int>(allowed));
    const int used = threads == Threads::All ? cores : std::min(static_cast<int>(threads), cores);
    if (used <= 1 || count <= 1) {
        for (std::size_t item = 0; item < count; ++item) {
            work(item);
        }
        return;
    }
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer cannot see the locks inside a packaged oneTBB, and reports races in any loop.
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers;
    while (std::cmp_less(workers.size(), used)) {
        workers.emplace_back([&] {
            // Relaxed, or taking an item would order the items and hide their races.
            for (std::size_t item = 0;
                 (item = next.fetch_add(1, std::memory_order_relaxed)) < count;) {
                work(item);
            }
        });
    }
#else
    tbb::task_arena(used).execute(
        [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner()); });
#endif
}

std::shared_ptr<void> limitThreads(Threads most)
{
    if (most == Threads::All) {
        return nullptr;
    }
    return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                 static_cast<std::size_t>(most));
}

} // namespace icr
