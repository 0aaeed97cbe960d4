#pragma once

#include "app/flags/SharedFlags.h"

namespace icr::cli {

struct Command {
    std::string name;
    std::string purpose;
    std::string examples;
    std::function<void(const Flags&)> declare;
    /// Returns the output, and writes progress and warnings to standard error.
    std::function<Result<std::string>(const CommonArguments&)> run;
    /// Whether it may make the folder of the output file, and so checks that file itself.
    bool makesFolder = false;
};

/// A command whose flags fill in the arguments that it then runs on.
template <class Arguments, class Declare, class Run>
Command makeCommand(std::string name, std::string purpose, std::string examples, Declare declare,
                    Run run)
{
    const auto arguments = std::make_shared<Arguments>();
    return {std::move(name), std::move(purpose), std::move(examples),
            [=](const Flags& flags) { declare(flags, *arguments); },
            [=](const CommonArguments& common) { return run(*arguments, common); }};
}

Command listCommand();
Command sampleCommand();
Command fitCommand();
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
