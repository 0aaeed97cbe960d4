#include "core/io/files/Replacement.h"

#include "core/base/Paths.h"
#include "core/io/files/Files.h"
#include "core/io/files/SystemFiles.h"

#include <chrono>

namespace icr {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hiddenPrefix = ".icr-";

fs::path folderOf(const fs::path& path)
{
    return path.has_parent_path() ? path.parent_path() : ".";
}

void syncFolderOf(const fs::path& path)
{
    os::syncFolder(folderOf(path));
}

std::error_code linked(const fs::path& link, const fs::path& to)
{
    std::error_code error;
    fs::create_symlink(to, link, error);
    return error;
}

std::error_code madeFolder(const fs::path& path)
{
    std::error_code error;
    return fs::create_directory(path, error) || error
               ? error
               : std::make_error_code(std::errc::file_exists);
}

bool isThere(const fs::path& path)
{
    std::error_code ignored;
    return fs::exists(path, ignored);
}

void discard(const fs::path& path)
{
    std::error_code ignored;
    fs::remove(path, ignored);
}

/// Relative, so that it survives a move of the whole folder.
bool makeLink(const fs::path& link, const fs::path& to)
{
    std::error_code ignored;
    const fs::path place = fs::canonical(folderOf(to), ignored) / to.filename();
    return !linked(link, place.lexically_relative(fs::canonical(folderOf(link), ignored)));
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
            if (const std::error_code error = os::renameFile(file.fresh, file.target)) {
                if (m_files.size() == 1) {
                    discard(file.fresh);
                    cleanUp();
                }
                return notReplaced(file, {error.message()});
            }
            syncFolderOf(file.target);
        }
        Result<void> result;
        for (std::size_t at = 0; at < m_files.size() && result; ++at) {
            result = m_files[at].hasAccessOfTarget || m_old[at].empty() ? result : reuseOldFile(at);
        }
        cleanUp();
        return result;
    }

private:
    static tl::unexpected<Error> notReplaced(const Replacement& file, const Error& cause)
    {
        return failAt(textOfPath(file.target) + ": cannot be written", cause);
    }

    /// Gives each old file that is still needed a second, hidden name.
    bool holdOldFiles()
    {
        bool held = true;
        for (std::size_t at = 0; at < m_files.size(); ++at) {
            const fs::path& target = m_files[at].target;
            if ((m_files.size() > 1 || !m_files[at].hasAccessOfTarget) && isThere(target)) {
                m_old[at] = createHidden(target, [&](const fs::path& name) {
                                // On Windows, a second name of a file that is held open would stay.
                                std::error_code error = os::checkWriteAccess(target);
                                if (error) {
                                    return error;
                                }
                                const fs::path file = fs::canonical(target, error);
                                fs::create_hard_link(file, name, error);
                                return error;
                            }).value_or(fs::path());
                held = held && !m_old[at].empty();
            }
        }
        return held;
    }

    bool buildSwitch()
    {
        m_switch = createHidden(m_files.back().target, madeFolder).value_or(fs::path());
        bool built = !m_switch.empty() && !madeFolder(m_switch / "old") &&
                     !madeFolder(m_switch / "new") && !linked(m_switch / "current", "old") &&
                     !linked(m_switch / "next", "new");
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
                    .lexically_relative(fs::canonical(folderOf(file.target), ignored));
            const auto link = createHidden(
                file.target, [&](const fs::path& name) { return linked(name, through); });
            if (!link) {
                return notReplaced(file, link.error());
            }
            if (const std::error_code error = os::renameFile(*link, file.target)) {
                discard(*link);
                return notReplaced(file, {error.message()});
            }
            syncFolderOf(file.target);
        }
        if (const std::error_code error = os::renameFile(m_switch / "next", current)) {
            return notReplaced(m_files.back(), {error.message()});
        }
        syncFolderOf(current);
        return {};
    }

    /// Without links, the old set has to go before the first new file comes.
    Result<void> moveOldFilesAside()
    {
        for (; m_displaced < m_files.size(); ++m_displaced) {
            const Replacement& file = m_files[m_displaced];
            if (!isThere(file.target)) {
                continue;
            }
            discard(std::exchange(m_old[m_displaced], {}));
            const auto aside = createHidden(file.target, [&](const fs::path& name) {
                return isThere(name) ? std::make_error_code(std::errc::file_exists)
                                     : os::renameFile(file.target, name);
            });
            if (!aside) {
                return notReplaced(file, aside.error());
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
                discard(file.target);
            } else if (at < m_displaced) {
                os::renameFile(std::exchange(m_old[at], {}), file.target);
            }
            discard(file.fresh);
        }
    }

    /// Only root can make a file for another owner. So the old file, which nobody sees now, gets
    /// the new contents and takes its place again.
    Result<void> reuseOldFile(std::size_t at)
    {
        const fs::path& target = m_files[at].target;
        const auto bytes = readFile(target, SIZE_MAX);
        ICR_TRY(bytes);
        std::error_code error = os::writeInto(m_old[at], *bytes, os::Writing::Anew);
        error = error ? error : os::renameFile(m_old[at], target);
        if (error) {
            return fail("{}: it was written, but has lost its owner: {}", textOfPath(target),
                        error.message());
        }
        m_old[at].clear();
        syncFolderOf(target);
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
    return through.filename() == "current" &&
           textOfPath(through.parent_path().filename()).starts_with(hiddenPrefix);
}

Result<fs::path> createHidden(const fs::path& beside,
                              const std::function<std::error_code(const fs::path&)>& create)
{
    for (auto number = std::chrono::system_clock::now().time_since_epoch().count();; ++number) {
        const fs::path name = folderOf(beside) / fmt::format("{}{:x}.tmp", hiddenPrefix, number);
        const std::error_code error = create(name);
        if (!error) {
            return name;
        }
        if (error != std::errc::file_exists) {
            return fail("{}", error == std::errc::no_such_file_or_directory
                                  ? "its folder does not exist"
                                  : error.message());
        }
    }
}

} // namespace icr
