#include "core/io/files/Files.h"

#include "core/io/files/Replacement.h"
#include "core/io/files/SystemFiles.h"

#include <array>
#include <cerrno>
#include <charconv>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace icr {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Error> tooLarge(std::size_t sizeLimit)
{
    return fail("it is larger than the limit of {:.4g} MB",
                static_cast<double>(sizeLimit) / (1 << 20));
}

Result<std::string> readAll(const fs::path& path, std::size_t sizeLimit)
{
    const posix::Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.number(), &status) != 0) {
        return errno == ENOENT ? fail("there is no such file") : posix::lastFailure();
    }
    if (S_ISDIR(status.st_mode)) {
        return fail("it is a folder, not a file");
    }
    if (std::cmp_greater(status.st_size, sizeLimit)) {
        return tooLarge(sizeLimit);
    }
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(status.st_size));
    std::array<char, 1 << 16> block{};
    while (const ssize_t count = ::read(file.number(), block.data(), block.size())) {
        if (count < 0) {
            if (errno == EINTR) {
                continue;
            }
            return posix::lastFailure();
        }
        if (bytes.size() + static_cast<std::size_t>(count) > sizeLimit) {
            return tooLarge(sizeLimit);
        }
        bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

/// Where the bytes for a path go.
struct Destination {
    enum class Kind {
        NewFile,
        OldFile,
        /// A device, a pipe or another program's descriptor: not ours to replace.
        Stream,
        /// One that this program has open, as /dev/stdout is.
        OwnDescriptor,
    };

    Kind kind = Kind::NewFile;
    /// At the end of any chain of symbolic links.
    fs::path path;
    int descriptor = -1;
};

Destination followLinks(fs::path path)
{
    constexpr int longestChain = 40;
    for (int step = 0; step < longestChain && !isLeftoverLink(path); ++step) {
        std::error_code error;
        const fs::path target = fs::read_symlink(path, error);
        if (error) {
            break;
        }
        const fs::path folder = fs::canonical(path.parent_path(), error);
        if (folder == fs::canonical("/proc/self/fd", error) && !folder.empty()) {
            const std::string name = path.filename().string();
            Destination own{Destination::Kind::OwnDescriptor, path};
            std::from_chars(name.data(), name.data() + name.size(), own.descriptor);
            return own;
        }
        if (folder.string().starts_with("/proc/") && folder.filename() == "fd") {
            return {Destination::Kind::Stream, path};
        }
        path = path.parent_path() / target;
    }
    return {Destination::Kind::NewFile, path};
}

Result<Destination> destinationOf(const fs::path& path)
{
    using enum Destination::Kind;
    Destination destination = followLinks(path);
    if (destination.kind == OwnDescriptor) {
        if ((::fcntl(destination.descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
            return fail("it is open for reading only");
        }
        return destination;
    }
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) {
        return errno == ENOENT ? Result<Destination>(destination) : posix::lastFailure();
    }
    if (S_ISDIR(status.st_mode)) {
        return fail("it is a folder, not a file");
    }
    // Renaming needs only a writable folder, so it would overrule a read-only file.
    if (::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) {
        return posix::lastFailure();
    }
    destination.kind = destination.kind == NewFile && S_ISREG(status.st_mode) ? OldFile : Stream;
    return destination;
}

bool isStream(const Destination& destination)
{
    return destination.kind >= Destination::Kind::Stream;
}

Result<void> writeToStream(const Destination& destination, std::string_view bytes)
{
    // Opening it again would need permission, fail for a socket, and lose its place in a file.
    posix::Descriptor file(destination.kind == Destination::Kind::OwnDescriptor
                               ? ::fcntl(destination.descriptor, F_DUPFD_CLOEXEC, 0)
                               : ::open(destination.path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file || !posix::writeAll(file.number(), bytes) || !file.close()) {
        return posix::lastFailure();
    }
    return {};
}

Result<Replacement> writeBeside(const Destination& destination, std::string_view bytes)
{
    const bool isNew = destination.kind == Destination::Kind::NewFile;
    int number = -1;
    const auto fresh = posix::createHidden(destination.path, [&](const fs::path& name) {
        number = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, isNew ? 0666 : 0600);
        return number >= 0;
    });
    ICR_TRY(fresh);
    posix::Descriptor file(number);
    const bool sameAccess = isNew || posix::copyAccess(destination.path, file);
    if (!posix::writeAll(number, bytes) || ::fsync(number) != 0 || !file.close()) {
        auto failure = posix::lastFailure();
        ::unlink(fresh->c_str());
        return failure;
    }
    return Replacement{*fresh, destination.path, sameAccess};
}

Result<void> asWriting(const fs::path& path, const Result<void>& result)
{
    return result ? result : failAt(path.string() + ": cannot be written", result.error());
}

} // namespace

FileBatch::FileBatch() = default;

FileBatch::~FileBatch()
{
    for (const Replacement& file : m_staged) {
        ::unlink(file.fresh.c_str());
    }
}

Result<void> FileBatch::add(const fs::path& path, std::string_view bytes)
{
    return asWriting(path, destinationOf(path).and_then([&](const Destination& destination) {
        return isStream(destination)
                   ? writeToStream(destination, bytes)
                   : writeBeside(destination, bytes).map([this](const Replacement& file) {
                         m_staged.push_back(file);
                     });
    }));
}

Result<void> FileBatch::commit()
{
    return replaceTogether(std::exchange(m_staged, {}));
}

Result<std::string> readFile(const fs::path& path, std::size_t sizeLimit)
{
    Result<std::string> bytes = readAll(path, sizeLimit);
    if (!bytes) {
        return fail("{}: cannot be read: {}", path.string(), bytes.error().message);
    }
    return bytes;
}

Result<void> writeFile(const fs::path& path, std::string_view bytes)
{
    FileBatch batch;
    ICR_TRY(batch.add(path, bytes));
    return batch.commit();
}

Result<void> checkWritable(const fs::path& path)
{
    return asWriting(path, destinationOf(path).and_then([](const Destination& destination) {
        return isStream(destination)
                   ? Result<void>()
                   : writeBeside(destination, {}).map([](const Replacement& file) {
                         ::unlink(file.fresh.c_str());
                     });
    }));
}

} // namespace icr
