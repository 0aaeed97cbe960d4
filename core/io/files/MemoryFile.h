#pragma once

#include "core/base/Result.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace icr {

/// Bytes under a path, for a library that reads nothing else. On Linux they never reach a disk, and
/// elsewhere they are a temporary file.
class MemoryFile {
public:
    [[nodiscard]] static Result<MemoryFile> holding(std::string_view bytes);

    /// Valid for as long as this lives.
    std::string path() const { return m_path.string(); }

private:
    MemoryFile(std::filesystem::path path, std::function<void()> release)
        : m_path(std::move(path)),
          m_owner(nullptr, [release = std::move(release)](void*) { release(); })
    {
    }

    std::filesystem::path m_path;
    std::shared_ptr<void> m_owner;
};

} // namespace icr
