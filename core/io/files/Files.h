#pragma once

#include "core/base/Result.h"

#include <filesystem>
#include <vector>

namespace icr {

inline constexpr std::size_t largestFile = std::size_t{1} << 30;

/// All bytes of a file or pipe. Errors start with the path.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path,
                                           std::size_t sizeLimit = largestFile);

/// Replaces a file in one step, so that a failure leaves the old one whole. The file keeps its
/// permissions, and a symbolic link to it stays a link. Devices and pipes are written directly.
/// Errors start with the path.
[[nodiscard]] Result<void> writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Files that belong together. None replaces its old one until all are written, so a full disk
/// leaves the old set whole. Otherwise as `writeFile`.
class FileBatch {
public:
    FileBatch() = default;
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    /// Drops what is not committed.
    ~FileBatch();

    [[nodiscard]] Result<void> add(const std::filesystem::path& path, std::string_view bytes);
    [[nodiscard]] Result<void> commit();

private:
    struct Staged {
        std::filesystem::path temporary;
        std::filesystem::path target;
    };

    Result<void> stage(const std::filesystem::path& path, std::string_view bytes);

    std::vector<Staged> m_staged;
};

} // namespace icr
