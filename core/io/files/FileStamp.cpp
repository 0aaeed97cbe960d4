#include "core/io/files/FileStamp.h"

#include "core/base/Paths.h"
#include "core/io/files/Files.h"

namespace icr {

FileStamp stampOf(std::string_view bytes)
{
    return FileStamp{std::hash<std::string_view>()(bytes)};
}

Result<void> writeFileUnlessChanged(const std::filesystem::path& path, std::string_view bytes,
                                    std::optional<FileStamp> expected,
                                    const std::filesystem::path& original)
{
    // The slow writing comes first, so that the check is as late as it can be.
    FileBatch batch;
    ICR_TRY(batch.add(path, bytes, original));
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        if (const auto present = readFile(path); !present || stampOf(*present) != expected) {
            return fail(Error{textOfPath(path) + ": it was changed by another window or program",
                              ErrorKind::ChangedOnDisk});
        }
    }
    return batch.commit();
}

} // namespace icr
