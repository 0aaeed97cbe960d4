#pragma once

#include "app/flags/SharedFlags.h"
#include "core/project/document/Project.h"
#include <variant>

namespace icr {
struct StudyReport;
}

namespace icr::cli {

struct StudyOutput {
    std::string table;
    std::shared_ptr<const StudyReport> report;
};

using Output = std::variant<std::string, Project, StudyOutput>;

struct Command {
    std::string name;
    std::string purpose;
    std::string examples;
    std::function<void(const Flags&)> declare;
    /// Progress and warnings go to the host.
    std::function<Result<Output>(const CommonArguments&)> run;
    /// Whether it may make the folder of the output file, and so checks that file itself.
    bool makesFolder = false;
};

/// A command whose flags fill in the arguments that it then runs on.
template <class Arguments, class Declare, class Run>
Command makeCommand(std::string name, std::string purpose, std::string examples, Declare declare,
                    Run run)
{
    const auto arguments = std::make_shared<Arguments>();
    return {
        std::move(name), std::move(purpose), std::move(examples),
        [=](const Flags& flags) { declare(flags, *arguments); },
        [=](const CommonArguments& common) -> Result<Output> { return run(*arguments, common); }};
}

/// Those of `icr`, in the order of its help.
std::vector<Command> allCommands();
/// Refuses an output file that would lose something before it starts, and writes that file.
[[nodiscard]] Result<Output> runCommand(const Command& command, const CommonArguments& common);
/// As it is printed.
std::string textOf(const Output& output);

Command listCommand();
Command sampleCommand();
Command fitCommand();
/// From typed equations. Only the Python package has it.
Command modelCommand();
Command checkCommand();
Command graphCommand();
Command recourseCommand();
Command whatIfCommand();
Command studyCommand();
Command auditCommand();
Command suggestCommand();
Command doubtCommand();
Command pinsCommand();
Command shareCommand();
Command inferCommand();
Command sweepCommand();
Command markCommand();
Command reportCommand();

} // namespace icr::cli
