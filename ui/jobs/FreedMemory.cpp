#include "ui/jobs/FreedMemory.h"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace icr::ui {

void limitIdleMemory()
{
#ifdef __GLIBC__
    // Left alone, these grow until each heap may keep 64 MB unused.
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 2 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 4 * megabyte);
#endif
}

void releaseFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace icr::ui
