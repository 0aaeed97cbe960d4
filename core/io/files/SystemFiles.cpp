#include "core/io/files/SystemFiles.h"

#include "core/base/Text.h"

#include <cerrno>
#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utility>

namespace icr::posix {
namespace {

constexpr std::string_view hiddenPrefix = ".icr-";

/// Access lists are among them. The others that are left out describe the old contents.
bool copyAttributes(const std::filesystem::path& from, const Descriptor& to)
{
    // A new file inherits its folder's default list, which may let in more people than the old did.
    ::fremovexattr(to.number(), "system.posix_acl_access");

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
                       ::fsetxattr(to.number(), key.c_str(), value.data(),
                                   static_cast<std::size_t>(size), 0) == 0 &&
                       complete;
        }
    }
    return complete;
}

} // namespace

bool Descriptor::close()
{
    return m_number < 0 || ::close(std::exchange(m_number, -1)) == 0;
}

tl::unexpected<Error> lastFailure()
{
    return fail("{}", std::generic_category().message(errno));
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

std::filesystem::path folderOf(const std::filesystem::path& path)
{
    return path.has_parent_path() ? path.parent_path() : ".";
}

void syncFolderOf(const std::filesystem::path& path)
{
    if (const Descriptor folder(::open(folderOf(path).c_str(), O_RDONLY | O_CLOEXEC)); folder) {
        ::fsync(folder.number());
    }
}

Result<std::filesystem::path>
createHidden(const std::filesystem::path& beside,
             const std::function<bool(const std::filesystem::path&)>& create)
{
    for (int attempt = 0;; ++attempt) {
        const std::filesystem::path name =
            folderOf(beside) / fmt::format("{}{}-{}.tmp", hiddenPrefix, ::getpid(), attempt);
        if (create(name)) {
            return name;
        }
        if (errno != EEXIST) {
            return errno == ENOENT ? fail("its folder does not exist") : lastFailure();
        }
    }
}

bool isHiddenName(const std::filesystem::path& name)
{
    return name.native().starts_with(hiddenPrefix);
}

bool copyAccess(const std::filesystem::path& from, const Descriptor& to)
{
    struct stat old {};
    if (::stat(from.c_str(), &old) != 0) {
        return false;
    }
    // Apart, since a member may give a file to the group, but only root may give it to a user.
    const bool sameGroup = ::fchown(to.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
    const bool sameOwner = ::fchown(to.number(), old.st_uid, static_cast<gid_t>(-1)) == 0;
    const bool sameAttributes = copyAttributes(from, to);
    const bool sameMode = ::fchmod(to.number(), old.st_mode & (sameGroup ? 0777U : 0707U)) == 0;
    return sameGroup && sameOwner && sameAttributes && sameMode;
}

} // namespace icr::posix
