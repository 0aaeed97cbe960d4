#include "app/flags/SharedFlags.h"

#include "core/base/Numbers.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/project/WorkFile.h"
#include "core/model/Model.h"
#include "core/search/SearchOptions.h"
#include <filesystem>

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

void addMethods(const Flags& flags, std::vector<Method>& methods, const std::string& help)
{
    flags.repeated({"--method", "M", help}, [&methods](const std::string& word) {
        return parseMethod(foldName(word)).map([&](Method method) { methods.push_back(method); });
    });
}

void addTargets(const Flags& flags, std::vector<double>& targets, const std::string& help)
{
    flags.repeated({"--target", "P", help}, [&targets](const std::string& word) -> Result<void> {
        const auto target = parseNumber(word);
        if (!target) {
            return fail("{} is not a number such as 0.9", quote(word));
        }
        targets.push_back(*target);
        return validateTarget(*target);
    });
}

void addSearch(const Flags& flags, SearchArguments& search)
{
    const Flags group = flags.group("Search", "Each replaces the project's setting");
    group.list({"--lock", "NAME", "Never act on this variable"}, search.locked);
    group.toggle("--unproven-steps", "Let ICR make changes that the table does not show to help",
                 search.unprovenSteps);
    group.count("--max-changes", "Change at most N variables", search.maxChanges, 1, maxVariables);
    group.once({"--preset", "NAME",
                "NSGA-II settings: default, thorough or, for a study model, published"},
               [&search](const std::string& name) {
                   search.preset = name;
                   return Result<void>();
               });
    group.count("--population", "NSGA-II's population", search.population, minPopulation,
                maxPopulation);
    group.count("--generations", "The most generations", search.generations, 1, maxGenerations);
    group.probability("--crossover", "Probability for each pair of parents", search.crossover);
    group.probability("--mutation", "Probability for each variable", search.mutation);
    group.count("--patience", "Stop after N generations without progress; 0: never",
                search.patience, 0, maxGenerations);
    group.toggle("--no-local-search", "Skip the final search on the step grid, and the proof",
                 search.noLocalSearch);
}

} // namespace icr::cli
