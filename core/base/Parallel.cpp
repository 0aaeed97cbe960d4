#include "core/base/Parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace icr {

void forEachInParallel(std::size_t count, Threads threads,
                       const std::function<void(std::size_t)>& work)
{
    const int cores = tbb::info::default_concurrency();
    const int used = threads == Threads::All ? cores : std::min(static_cast<int>(threads), cores);
    if (used <= 1 || count <= 1) {
        for (std::size_t item = 0; item < count; ++item) {
            work(item);
        }
        return;
    }
    tbb::task_arena(used).execute(
        [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner()); });
}

} // namespace icr
