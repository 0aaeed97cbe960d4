#pragma once

#include "core/base/Result.h"

#include <cstdint>
#include <filesystem>
#include <optional>

namespace icr {

/// Tells whether a file still has the contents that it had. Its time would not: two saves may share
/// one, and a backup tool may touch a file without changing it.
enum class FileStamp : std::uint64_t {};

FileStamp stampOf(std::string_view bytes);

/// `writeFile`, unless a file is there that does not have the expected stamp. That is an error of
/// the kind ChangedOnDisk. With no stamp, no file is expected. A new file gets the access of
/// `original`.
[[nodiscard]] Result<void> writeFileUnlessChanged(const std::filesystem::path& path,
                                                  std::string_view bytes,
                                                  std::optional<FileStamp> expected,
                                                  const std::filesystem::path& original = {});

} // namespace icr
