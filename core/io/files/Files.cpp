#include "core/io/files/Files.h"

#include "core/base/Paths.h"
#include "core/io/files/Replacement.h"
#include "core/io/files/SystemFiles.h"

#include <algorithm>
#include <array>
#include <fstream>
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
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error || fs::is_directory(status)) {
        return fail("{}", !error ? "it is a folder, not a file"
                          : error == std::errc::no_such_file_or_directory ? "there is no such file"
                                                                          : error.message());
    }
    const std::uintmax_t size = fs::is_regular_file(status) ? fs::file_size(path, error) : 0;
    if (size > sizeLimit) {
        return tooLarge(sizeLimit);
    }
    std::ifstream file(path, std::ios::binary);
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(size));
    for (std::array<char, 1 << 16> block{}; file && bytes.size() <= sizeLimit;) {
        bytes.append(block.data(),
                     static_cast<std::size_t>(file.read(block.data(), std::ssize(block)).gcount()));
    }
    if (bytes.size() > sizeLimit) {
        return tooLarge(sizeLimit);
    }
    return file.eof() ? Result<std::string>(std::move(bytes))
                      : fail("{}", os::lastStreamError().message());
}

/// Where the bytes for a path go.
struct Destination {
    enum class Kind {
        NewFile,
        OldFile,
        /// A device, a pipe or a descriptor: not ours to replace.
        Stream,
    };

    Kind kind = Kind::NewFile;
    /// At the end of any chain of symbolic links.
    fs::path path;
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
        if (os::namesDescriptor(path)) {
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
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error && destination.kind != Stream) {
        return error == std::errc::no_such_file_or_directory ? Result<Destination>(destination)
                                                             : fail("{}", error.message());
    }
    if (fs::is_directory(status)) {
        return fail("it is a folder, not a file");
    }
    // Renaming needs only a writable folder, so it would overrule a read-only file.
    if (const std::error_code denied = os::checkWriteAccess(destination.path)) {
        return fail("{}", denied == std::errc::bad_file_descriptor ? "it is open for reading only"
                                                                   : denied.message());
    }
    destination.kind =
        destination.kind == NewFile && fs::is_regular_file(status) ? OldFile : Stream;
    return destination;
}

bool isStream(const Destination& destination)
{
    return destination.kind == Destination::Kind::Stream;
}

Result<void> writeToStream(const Destination& destination, std::string_view bytes)
{
    const std::error_code error = os::writeInto(destination.path, bytes, os::Writing::AtTheEnd);
    return error ? fail("{}", error.message()) : Result<void>();
}

Result<Replacement> writeBeside(const Destination& destination, std::string_view bytes,
                                const fs::path& original = {})
{
    std::error_code ignored;
    const fs::path accessOf = destination.kind != Destination::Kind::NewFile ? destination.path
                              : fs::is_regular_file(original, ignored)       ? original
                                                                             : fs::path();
    os::NewFile written;
    return createHidden(destination.path,
                        [&](const fs::path& name) {
                            written = os::writeNewFile(name, bytes, accessOf);
                            return written.error;
                        })
        .map([&](const fs::path& fresh) {
            return Replacement{fresh, destination.path, written.hasAccess};
        });
}

void removeTemporary(const Replacement& file)
{
    std::error_code ignored;
    fs::remove(file.fresh, ignored);
}

Result<void> asWriting(const fs::path& path, const Result<void>& result)
{
    return result ? result : failAt(textOfPath(path) + ": cannot be written", result.error());
}

} // namespace

FileBatch::FileBatch() = default;

FileBatch::~FileBatch()
{
    std::ranges::for_each(m_staged, removeTemporary);
}

Result<void> FileBatch::add(const fs::path& path, std::string_view bytes, const fs::path& original)
{
    return asWriting(path, destinationOf(path).and_then([&](const Destination& destination) {
        return isStream(destination)
                   ? writeToStream(destination, bytes)
                   : writeBeside(destination, bytes, original).map([this](const Replacement& file) {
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
        return fail("{}: cannot be read: {}", textOfPath(path), bytes.error().message);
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
        return isStream(destination) ? Result<void>()
                                     : writeBeside(destination, {}).map(removeTemporary);
    }));
}

} // namespace icr
