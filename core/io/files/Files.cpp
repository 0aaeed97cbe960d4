#include "core/io/files/Files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

namespace icr {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    explicit operator bool() const { return m_number >= 0; }
    int number() const { return m_number; }
    /// Some file systems report a failed write only here.
    bool close() { return m_number < 0 || ::close(std::exchange(m_number, -1)) == 0; }

private:
    int m_number;
};

tl::unexpected<Error> systemFailure()
{
    return fail("{}", std::generic_category().message(errno));
}

tl::unexpected<Error> tooLarge(std::size_t sizeLimit)
{
    return fail("it is larger than the limit of {:.4g} MB",
                static_cast<double>(sizeLimit) / (1 << 20));
}

Result<std::string> readAll(const fs::path& path, std::size_t sizeLimit)
{
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file || ::fstat(file.number(), &status) != 0) {
        return errno == ENOENT ? fail("there is no such file") : systemFailure();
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
            return systemFailure();
        }
        if (bytes.size() + static_cast<std::size_t>(count) > sizeLimit) {
            return tooLarge(sizeLimit);
        }
        bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

bool writeAll(const Descriptor& file, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t count = ::write(file.number(), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

Result<void> writeDirectly(const fs::path& path, std::string_view bytes)
{
    Descriptor file(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file || !writeAll(file, bytes) || !file.close()) {
        return systemFailure();
    }
    return {};
}

/// Where a chain of symbolic links ends, whether or not a file is there yet. Nothing if the path
/// stands for an open descriptor, as /dev/stdout does: the file behind it is not ours to replace.
std::optional<fs::path> followLinks(fs::path path)
{
    constexpr int longestChain = 40;
    for (int step = 0; step < longestChain; ++step) {
        std::error_code error;
        const fs::path target = fs::read_symlink(path, error);
        if (error) {
            break;
        }
        const fs::path folder = fs::canonical(path.parent_path(), error);
        if (folder.string().starts_with("/proc/") && folder.filename() == "fd") {
            return std::nullopt;
        }
        path = path.parent_path() / target;
    }
    return path;
}

fs::path folderOf(const fs::path& path)
{
    return path.has_parent_path() ? path.parent_path() : ".";
}

tl::unexpected<Error> notWritten(const fs::path& path, const Error& cause)
{
    return fail("{}: cannot be written: {}", path.string(), cause.message);
}

/// Returns the temporary file.
Result<fs::path> writeBeside(const fs::path& path, std::string_view bytes, const struct stat* old)
{
    const fs::path folder = folderOf(path);
    const mode_t permissions = old ? old->st_mode & 0777 : 0666;
    fs::path temporary;
    int number = -1;
    for (int attempt = 0; number < 0; ++attempt) {
        temporary = folder / fmt::format(".icr-{}-{}.tmp", ::getpid(), attempt);
        number = ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
        if (number < 0 && errno != EEXIST) {
            return errno == ENOENT ? fail("its folder does not exist") : systemFailure();
        }
    }
    Descriptor file(number);
    if (old) {
        // Neither is allowed to every user or on every file system, and the contents matter more.
        [[maybe_unused]] const int ownerKept = ::fchown(number, old->st_uid, old->st_gid);
        ::fchmod(number, permissions);
    }
    if (!writeAll(file, bytes) || ::fsync(number) != 0 || !file.close()) {
        auto failure = systemFailure();
        ::unlink(temporary.c_str());
        return failure;
    }
    return temporary;
}

} // namespace

FileBatch::~FileBatch()
{
    for (const Staged& file : m_staged) {
        ::unlink(file.temporary.c_str());
    }
}

Result<void> FileBatch::stage(const fs::path& path, std::string_view bytes)
{
    struct stat status {};
    const bool exists = ::stat(path.c_str(), &status) == 0;
    if (!exists && errno != ENOENT) {
        return systemFailure();
    }
    if (exists && S_ISDIR(status.st_mode)) {
        return fail("it is a folder, not a file");
    }
    const std::optional<fs::path> target = followLinks(path);
    if (!target || (exists && !S_ISREG(status.st_mode))) {
        return writeDirectly(path, bytes);
    }
    // Renaming needs only a writable folder, so it would overrule a read-only file.
    if (exists && ::access(path.c_str(), W_OK) != 0) {
        return systemFailure();
    }
    return writeBeside(*target, bytes, exists ? &status : nullptr)
        .map([&](const fs::path& temporary) {
            m_staged.push_back({temporary, *target});
        });
}

Result<void> FileBatch::add(const fs::path& path, std::string_view bytes)
{
    const Result<void> staged = stage(path, bytes);
    return staged ? staged : notWritten(path, staged.error());
}

Result<void> FileBatch::commit()
{
    for (; !m_staged.empty(); m_staged.pop_back()) {
        const auto& [temporary, target] = m_staged.back();
        if (::rename(temporary.c_str(), target.c_str()) != 0) {
            return notWritten(target, systemFailure().value());
        }
        if (const Descriptor entries(::open(folderOf(target).c_str(), O_RDONLY | O_CLOEXEC));
            entries) {
            ::fsync(entries.number());
        }
    }
    return {};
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

} // namespace icr
