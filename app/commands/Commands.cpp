#include "app/commands/Commands.h"

#include "core/base/Paths.h"
#include "core/io/files/Files.h"
#include "core/io/project/ProjectFile.h"

namespace icr::cli {

std::vector<Command> allCommands()
{
    return {
        listCommand(),    sampleCommand(),   fitCommand(),    checkCommand(), graphCommand(),
        suggestCommand(), recourseCommand(), whatIfCommand(), doubtCommand(), studyCommand(),
        auditCommand(),   pinsCommand(),     shareCommand(),  inferCommand(), sweepCommand(),
        markCommand(),    reportCommand(),
    };
}

Result<Output> runCommand(const Command& command, const CommonArguments& common)
{
    const std::filesystem::path path = pathOfText(common.output);
    ICR_TRY(command.makesFolder ? Result<void>() : checkDestination(common.output));
    ICR_TRY(checkNothingIsLost(path, common));
    Result<Output> output = command.run(common);
    ICR_TRY(output && !path.empty() ? writeFile(path, textOf(*output)) : Result<void>());
    return output;
}

std::string textOf(const Output& output)
{
    if (const auto* project = std::get_if<Project>(&output)) {
        return serializeProject(*project);
    }
    const auto* study = std::get_if<StudyOutput>(&output);
    return study != nullptr ? study->table : std::get<std::string>(output);
}

} // namespace icr::cli
