#pragma once

#include "core/base/Result.h"

#include <cstdio>
#include <memory>

namespace icr {

/// Bytes under a path, for a library that reads nothing else. They never reach a disk.
class MemoryFile {
public:
    [[nodiscard]] static Result<MemoryFile> holding(std::string_view bytes);

    /// Valid for as long as this lives.
    std::string path() const;

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    std::unique_ptr<std::FILE, Close> m_file;
};

} // namespace icr
