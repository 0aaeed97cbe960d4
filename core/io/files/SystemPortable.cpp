#include "core/io/files/SystemFiles.h"

#include <cerrno>
#include <fstream>

namespace icr::os {

namespace fs = std::filesystem;

NewFile writeNewFile(const fs::path& path, std::string_view bytes, const fs::path& accessOf)
{
    std::error_code error;
    if (fs::exists(fs::symlink_status(path, error))) {
        return {std::make_error_code(std::errc::file_exists)};
    }
    if (!std::ofstream(path, std::ios::binary)) {
        return {std::make_error_code(fs::is_directory(path.parent_path(), error)
                                         ? std::errc::permission_denied
                                         : std::errc::no_such_file_or_directory)};
    }
    if (!accessOf.empty()) {
        fs::permissions(path, fs::status(accessOf, error).permissions(), error);
    }
    const NewFile written{writeInto(path, bytes, Writing::Anew)};
    if (written.error) {
        fs::remove(path, error);
    }
    return written;
}

std::error_code writeInto(const fs::path& path, std::string_view bytes, Writing writing)
{
    std::ofstream file(path, std::ios::binary |
                                 (writing == Writing::Anew ? std::ios::trunc : std::ios::app));
    file.write(bytes.data(), std::ssize(bytes));
    file.close();
    return file ? std::error_code() : std::make_error_code(std::errc::io_error);
}

std::error_code checkWriteAccess(const fs::path& path)
{
    std::error_code error;
    const bool writable =
        (fs::status(path, error).permissions() & fs::perms::owner_write) != fs::perms::none;
    return writable ? error : std::make_error_code(std::errc::permission_denied);
}

std::error_code renameFile(const fs::path& from, const fs::path& to)
{
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

std::error_code lastStreamError()
{
    return {errno, std::generic_category()};
}

bool namesDescriptor(const fs::path& /*link*/)
{
    return false;
}

void syncFolder(const fs::path& /*folder*/) {}

} // namespace icr::os
