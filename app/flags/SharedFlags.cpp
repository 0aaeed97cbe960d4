#include "app/flags/SharedFlags.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/project/WorkFile.h"

namespace icr::cli {

void addCommon(const Flags& flags, CommonArguments& common)
{
    flags.text({"-o,--output", "FILE", "Write here, not to standard output"}, common.output);
    addSeedAndThreads(flags, common);
    flags.toggle("--assume", "Take the proposed answer to each question about a file",
                 common.assume);
    flags.toggle("--replace", "Write over a project even if it holds pinned plans or a study",
                 common.replace);
}

void addSeedAndThreads(const Flags& flags, CommonArguments& common)
{
    flags.count("--seed", "Replace the project's seed", common.seed, 0, UINT64_MAX);
    flags.count("--threads", "Use at most N; never changes a result (default: all)", common.threads,
                1, 4096);
}

Result<void> checkDestination(const std::string& path)
{
    std::error_code ignored;
    const std::filesystem::path folder = pathOfText(path).parent_path();
    if (std::filesystem::is_directory(path, ignored)) {
        return fail("{}: this is a folder", path);
    }
    if (!folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
        return fail("{}: there is no folder {}", path, quote(textOfPath(folder)));
    }
    return path.empty() ? Result<void>() : checkWritable(path);
}

Result<void> checkNothingIsLost(const std::filesystem::path& path, const CommonArguments& common)
{
    if (!common.replace && holdsPinsOrStudy(path)) {
        return fail("{}: this project holds pinned plans or a study, which would be lost; write "
                    "somewhere else, or give --replace",
                    textOfPath(path));
    }
    return {};
}

void addProject(const Flags& flags, std::string& project)
{
    flags.text({"PROJECT", "", "A built-in name or an .icr file", true}, project);
}

} // namespace icr::cli
