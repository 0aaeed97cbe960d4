#include "core/io/tables/Unpacking.h"

#include "core/io/files/Files.h"

#include <algorithm>
#include <archive.h>
#include <archive_entry.h>
#include <memory>

namespace icr {

namespace {

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes)
        : m_bytes(bytes),
          m_limit(std::min(largestFile, std::max(std::size_t{64} << 20U, 100 * bytes.size())))
    {
    }

    archive* handle() const { return m_handle.get(); }

    Result<std::map<std::string, std::string>> unpack()
    {
        std::map<std::string, std::string> files;
        archive_entry* entry = nullptr;
        int status = archive_read_open_memory(handle(), m_bytes.data(), m_bytes.size());
        while (status >= ARCHIVE_WARN &&
               (status = archive_read_next_header(handle(), &entry)) != ARCHIVE_EOF &&
               status >= ARCHIVE_WARN) {
            const char* path = archive_entry_pathname(entry);
            const std::string name = path != nullptr ? path : "";
            if (!name.ends_with('/')) {
                ICR_TRY(readEntry(files[name]));
            }
        }
        if (status != ARCHIVE_EOF) {
            return damaged();
        }
        return files;
    }

private:
    static tl::unexpected<Error> damaged()
    {
        return fail("the compressed file is damaged, cut short or locked by a password");
    }

    Result<void> readEntry(std::string& contents)
    {
        std::string block(std::size_t{1} << 16U, '\0');
        for (la_ssize_t count = 0;
             (count = archive_read_data(handle(), block.data(), block.size())) != 0;) {
            if (count < 0) {
                return damaged();
            }
            m_unpacked += static_cast<std::size_t>(count);
            if (m_unpacked > m_limit) {
                return fail("it unpacks to more than {} MB, the limit for a file of its size",
                            m_limit >> 20U);
            }
            contents.append(block, 0, static_cast<std::size_t>(count));
        }
        return {};
    }

    std::unique_ptr<archive, decltype(&archive_read_free)> m_handle{archive_read_new(),
                                                                    archive_read_free};
    std::string_view m_bytes;
    std::size_t m_limit;
    std::size_t m_unpacked = 0;
};

} // namespace

bool isCompressed(std::string_view bytes)
{
    return bytes.starts_with("\x1f\x8b") || bytes.starts_with("\xfd\x37zXZ") ||
           (bytes.starts_with("BZh") && bytes.find("1AY&SY") == 4);
}

Result<std::string> decompress(std::string_view bytes)
{
    Unpacker unpacker(bytes);
    archive_read_support_filter_gzip(unpacker.handle());
    archive_read_support_filter_bzip2(unpacker.handle());
    archive_read_support_filter_xz(unpacker.handle());
    archive_read_support_format_raw(unpacker.handle());
    auto files = unpacker.unpack();
    ICR_TRY(files);
    return files->empty() ? std::string() : std::move(files->begin()->second);
}

Result<std::map<std::string, std::string>> unpackZip(std::string_view bytes)
{
    Unpacker unpacker(bytes);
    archive_read_support_format_zip(unpacker.handle());
    return unpacker.unpack();
}

} // namespace icr
