#include "core/io/files/Replacement.h"

#include "core/io/files/Files.h"
#include "core/io/files/SystemFiles.h"

#include <algorithm>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace icr {
namespace {

namespace fs = std::filesystem;

/// Relative, so that it survives a move of the whole folder.
bool makeLink(const fs::path& link, const fs::path& to)
{
    std::error_code ignored;
    const fs::path place = fs::canonical(posix::folderOf(to), ignored) / to.filename();
    const fs::path from = fs::canonical(posix::folderOf(link), ignored);
    return ::symlink(place.lexically_relative(from).c_str(), link.c_str()) == 0;
}

/// No system call renames several files, and the folder itself may hold the user's other files or
/// be their working directory. So each target first becomes a link through one more link,
/// `current`, to its old contents. One rename turns `current` to the new contents, and then the
/// fresh files take the links' places. Only that one rename changes what a reader sees.
class Replacer {
public:
    explicit Replacer(std::span<const Replacement> files) : m_files(files), m_old(files.size()) {}
    Replacer(const Replacer&) = delete;
    Replacer& operator=(const Replacer&) = delete;

    Result<void> run()
    {
        const bool held = holdOldFiles();
        if (m_files.size() > 1) {
            if (auto hidden = held && buildSwitch() ? turnSwitch() : moveOldFilesAside(); !hidden) {
                restoreOldFiles();
                cleanUp();
                return hidden;
            }
        }
        for (const Replacement& file : m_files) {
            // After a failure here the switch stays, since the other targets read through it.
            if (::rename(file.fresh.c_str(), file.target.c_str()) != 0) {
                auto failure = notReplaced(file);
                if (m_files.size() == 1) {
                    ::unlink(file.fresh.c_str());
                    cleanUp();
                }
                return failure;
            }
            posix::syncFolderOf(file.target);
        }
        Result<void> result;
        for (std::size_t at = 0; at < m_files.size() && result; ++at) {
            result = m_files[at].hasAccessOfTarget || m_old[at].empty() ? result : reuseOldFile(at);
        }
        cleanUp();
        return result;
    }

private:
    static tl::unexpected<Error> notReplaced(const Replacement& file)
    {
        const Error cause = posix::lastFailure().value();
        return failAt(file.target.string() + ": cannot be written", cause);
    }

    /// Gives each old file that is still needed a second, hidden name.
    bool holdOldFiles()
    {
        bool held = true;
        for (std::size_t at = 0; at < m_files.size(); ++at) {
            const fs::path& target = m_files[at].target;
            if ((m_files.size() > 1 || !m_files[at].hasAccessOfTarget) &&
                ::access(target.c_str(), F_OK) == 0) {
                m_old[at] = posix::createHidden(target, [&](const fs::path& name) {
                                return ::linkat(AT_FDCWD, target.c_str(), AT_FDCWD, name.c_str(),
                                                AT_SYMLINK_FOLLOW) == 0;
                            }).value_or(fs::path());
                held = held && !m_old[at].empty();
            }
        }
        return held;
    }

    bool buildSwitch()
    {
        const auto makeFolder = [](const fs::path& name) {
            return ::mkdir(name.c_str(), 0777) == 0;
        };
        m_switch = posix::createHidden(m_files.back().target, makeFolder).value_or(fs::path());
        bool built = !m_switch.empty() && makeFolder(m_switch / "old") &&
                     makeFolder(m_switch / "new") &&
                     ::symlink("old", (m_switch / "current").c_str()) == 0 &&
                     ::symlink("new", (m_switch / "next").c_str()) == 0;
        for (std::size_t at = 0; at < m_files.size() && built; ++at) {
            const std::string name = std::to_string(at);
            built = (m_old[at].empty() || makeLink(m_switch / "old" / name, m_old[at])) &&
                    makeLink(m_switch / "new" / name, m_files[at].fresh);
        }
        return built;
    }

    Result<void> turnSwitch()
    {
        std::error_code ignored;
        const fs::path current = fs::canonical(m_switch, ignored) / "current";
        for (; m_displaced < m_files.size(); ++m_displaced) {
            const Replacement& file = m_files[m_displaced];
            const fs::path through =
                (current / std::to_string(m_displaced))
                    .lexically_relative(fs::canonical(posix::folderOf(file.target), ignored));
            const auto link = posix::createHidden(file.target, [&](const fs::path& name) {
                return ::symlink(through.c_str(), name.c_str()) == 0;
            });
            if (!link || ::rename(link->c_str(), file.target.c_str()) != 0) {
                auto failure = notReplaced(file);
                fs::remove(link.value_or(fs::path()), ignored);
                return failure;
            }
            posix::syncFolderOf(file.target);
        }
        if (::rename((m_switch / "next").c_str(), current.c_str()) != 0) {
            return notReplaced(m_files.back());
        }
        posix::syncFolderOf(current);
        return {};
    }

    /// Without links, the old set has to go before the first new file comes.
    Result<void> moveOldFilesAside()
    {
        for (; m_displaced < m_files.size(); ++m_displaced) {
            const Replacement& file = m_files[m_displaced];
            if (::access(file.target.c_str(), F_OK) != 0) {
                continue;
            }
            std::error_code ignored;
            fs::remove(std::exchange(m_old[m_displaced], {}), ignored);
            const auto aside = posix::createHidden(file.target, [&](const fs::path& name) {
                const bool taken = ::access(name.c_str(), F_OK) == 0;
                errno = EEXIST;
                return !taken && ::rename(file.target.c_str(), name.c_str()) == 0;
            });
            if (!aside) {
                return notReplaced(file);
            }
            m_old[m_displaced] = *aside;
        }
        return {};
    }

    void restoreOldFiles()
    {
        for (std::size_t at = 0; at < m_files.size(); ++at) {
            const Replacement& file = m_files[at];
            if (at < m_displaced && m_old[at].empty()) {
                ::unlink(file.target.c_str());
            } else if (at < m_displaced) {
                ::rename(std::exchange(m_old[at], {}).c_str(), file.target.c_str());
            }
            ::unlink(file.fresh.c_str());
        }
    }

    /// Only root can make a file for another owner. So the old file, which nobody sees now, gets
    /// the new contents and takes its place again.
    Result<void> reuseOldFile(std::size_t at)
    {
        const fs::path& target = m_files[at].target;
        const auto bytes = readFile(target, SIZE_MAX);
        ICR_TRY(bytes);
        posix::Descriptor old(::open(m_old[at].c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
        if (!old || !posix::writeAll(old.number(), *bytes) || ::fsync(old.number()) != 0 ||
            !old.close() || ::rename(m_old[at].c_str(), target.c_str()) != 0) {
            const Error cause = posix::lastFailure().value();
            return failAt(target.string() + ": it was written, but has lost its owner", cause);
        }
        m_old[at].clear();
        posix::syncFolderOf(target);
        return {};
    }

    void cleanUp()
    {
        std::error_code ignored;
        for (const fs::path& old : m_old) {
            fs::remove(old, ignored);
        }
        if (!m_switch.empty()) {
            fs::remove_all(m_switch, ignored);
        }
    }

    std::span<const Replacement> m_files;
    /// For each target: the hidden name of its old file, if it has one.
    std::vector<fs::path> m_old;
    fs::path m_switch;
    /// How many targets are no longer their old file.
    std::size_t m_displaced = 0;
};

} // namespace

Result<void> replaceTogether(std::span<const Replacement> files)
{
    return Replacer(files).run();
}

bool isLeftoverLink(const fs::path& path)
{
    std::error_code ignored;
    const fs::path through = fs::read_symlink(path, ignored).parent_path();
    return through.filename() == "current" && posix::isHiddenName(through.parent_path().filename());
}

} // namespace icr
