#include "core/io/files/MemoryFile.h"

#include <cerrno>
#include <sys/mman.h>
#include <system_error>

namespace icr {

Result<MemoryFile> MemoryFile::holding(std::string_view bytes)
{
    MemoryFile result;
    result.m_file.reset(fdopen(memfd_create("table", MFD_CLOEXEC), "wb"));
    if (!result.m_file ||
        std::fwrite(bytes.data(), 1, bytes.size(), result.m_file.get()) != bytes.size() ||
        std::fflush(result.m_file.get()) != 0) {
        return fail("there is no room to read it: {}", std::generic_category().message(errno));
    }
    return result;
}

std::string MemoryFile::path() const
{
    return fmt::format("/proc/self/fd/{}", fileno(m_file.get()));
}

} // namespace icr
