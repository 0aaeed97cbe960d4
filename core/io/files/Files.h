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
/// owner, group, permissions and access list, and a symbolic link to it stays a link. Devices,
/// pipes and open descriptors are written directly. Errors start with the path.
[[nodiscard]] Result<void> writeFile(const std::filesystem::path& path, std::string_view bytes);

/// The error that `writeFile` would give, as far as it can be known before there is anything to
/// write.
[[nodiscard]] Result<void> checkWritable(const std::filesystem::path& path);

struct Replacement;

/// Files that belong together. They replace their old ones in one step, so a kill or a full disk
/// leaves one whole set. Otherwise as `writeFile`.
class FileBatch {
public:
    FileBatch();
    FileBatch(const FileBatch&) = delete;
    FileBatch& operator=(const FileBatch&) = delete;
    /// Drops what is not committed.
    ~FileBatch();

    /// A new file gets the access of the file `original`, if there is one.
    [[nodiscard]] Result<void> add(const std::filesystem::path& path, std::string_view bytes,
                                   const std::filesystem::path& original = {});
    [[nodiscard]] Result<void> commit();

private:
    std::vector<Replacement> m_staged;
};

} // namespace icr
