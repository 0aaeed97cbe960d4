#include "core/io/files/SystemFiles.h"

#include "core/base/Text.h"

#include <cerrno>
#include <charconv>
#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace icr::os {
namespace {

namespace fs = std::filesystem;

std::error_code lastError()
{
    return {errno, std::generic_category()};
}

bool writeAll(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

/// Some file systems report a failed write only on closing.
std::error_code writeAndClose(int descriptor, std::string_view bytes, bool sync)
{
    const std::error_code error =
        descriptor >= 0 && writeAll(descriptor, bytes) && (!sync || ::fsync(descriptor) == 0)
            ? std::error_code()
            : lastError();
    return descriptor >= 0 && ::close(descriptor) != 0 && !error ? lastError() : error;
}

/// Access lists are among them. The others that are left out describe the old contents.
bool copyAttributes(const fs::path& from, int to)
{
    // A new file inherits its folder's default list, which may let in more people than the old did.
    ::fremovexattr(to, "system.posix_acl_access");

    std::string names(XATTR_LIST_MAX, '\0');
    names.resize(static_cast<std::size_t>(
        std::max<ssize_t>(::listxattr(from.c_str(), names.data(), names.size()), 0)));
    std::string value(XATTR_SIZE_MAX, '\0');
    bool complete = true;
    for (const std::string_view name : split(names, '\0')) {
        if (name.starts_with("system.") || name.starts_with("user.") ||
            name == "security.selinux") {
            const std::string key(name);
            const ssize_t size = ::getxattr(from.c_str(), key.c_str(), value.data(), value.size());
            complete = size >= 0 &&
                       ::fsetxattr(to, key.c_str(), value.data(), static_cast<std::size_t>(size),
                                   0) == 0 &&
                       complete;
        }
    }
    return complete;
}

bool copyAccess(const fs::path& from, int to)
{
    struct stat old {};
    if (::stat(from.c_str(), &old) != 0) {
        return false;
    }
    // Apart, since a member may give a file to the group, but only root may give it to a user.
    const bool sameGroup = ::fchown(to, static_cast<uid_t>(-1), old.st_gid) == 0;
    const bool sameOwner = ::fchown(to, old.st_uid, static_cast<gid_t>(-1)) == 0;
    const bool sameAttributes = copyAttributes(from, to);
    const bool sameMode = ::fchmod(to, old.st_mode & (sameGroup ? 0777U : 0707U)) == 0;
    return sameGroup && sameOwner && sameAttributes && sameMode;
}

/// -1 if the path names none. Opening it again would need permission, fail for a socket, and lose
/// its place in a file.
int ownDescriptorOf(const fs::path& path)
{
    std::error_code ignored;
    int descriptor = -1;
    if (const fs::path folder = fs::canonical(path.parent_path(), ignored);
        !folder.empty() && folder == fs::canonical("/proc/self/fd", ignored)) {
        const std::string name = path.filename();
        std::from_chars(name.data(), name.data() + name.size(), descriptor);
    }
    return descriptor;
}

} // namespace

NewFile writeNewFile(const fs::path& path, std::string_view bytes, const fs::path& accessOf)
{
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                            accessOf.empty() ? 0666 : 0600);
    if (file < 0) {
        return {lastError()};
    }
    const bool hasAccess = accessOf.empty() || copyAccess(accessOf, file);
    const std::error_code error = writeAndClose(file, bytes, true);
    if (error) {
        ::unlink(path.c_str());
    }
    return {error, hasAccess};
}

std::error_code writeInto(const fs::path& path, std::string_view bytes, Writing writing)
{
    const int own = ownDescriptorOf(path);
    const bool anew = writing == Writing::Anew;
    return writeAndClose(
        own >= 0 ? ::fcntl(own, F_DUPFD_CLOEXEC, 0)
                 : ::open(path.c_str(), O_WRONLY | O_CLOEXEC | (anew ? O_TRUNC : O_APPEND)),
        bytes, anew);
}

std::error_code checkWriteAccess(const fs::path& path)
{
    if (const int own = ownDescriptorOf(path); own >= 0) {
        return (::fcntl(own, F_GETFL) & O_ACCMODE) == O_RDONLY
                   ? std::make_error_code(std::errc::bad_file_descriptor)
                   : std::error_code();
    }
    return ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) == 0 ? std::error_code()
                                                                      : lastError();
}

std::error_code renameFile(const fs::path& from, const fs::path& to)
{
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

std::error_code lastStreamError()
{
    return lastError();
}

bool namesDescriptor(const fs::path& link)
{
    std::error_code ignored;
    const fs::path folder = fs::canonical(link.parent_path(), ignored);
    return folder.native().starts_with("/proc/") && folder.filename() == "fd";
}

void syncFolder(const fs::path& folder)
{
    writeAndClose(::open(folder.c_str(), O_RDONLY | O_CLOEXEC), {}, true);
}

} // namespace icr::os
