#include "app/commands/Commands.h"
#include "app/flags/Console.h"
#include "app/flags/StandardStreams.h"
#include "core/base/Paths.h"
#include "core/io/files/Files.h"

#include <cstdio>

namespace {

using namespace icr;
using namespace icr::cli;

Result<void> print(const std::string& text)
{
    if (!writeText(stdout, text)) {
        return fail("standard output: {}", std::generic_category().message(errno));
    }
    return {};
}

int run(int argc, char** argv)
{
    const std::vector<Command> commands = allCommands();
    CommandLine line(
        "icr",
        "Improvement-Focused Causal Recourse: the cheapest action that changes the real outcome.",
        "Examples:\n"
        "  icr list\n"
        "  icr recourse wcgs --limit 5\n"
        "  icr recourse --help\n\n"
        "Results are CSV. Bad input exits with 2.");
    CommonArguments common;
    addCommon(line.flags(), common);
    const Command* chosen = nullptr;
    for (const Command& command : commands) {
        const Flags flags = line.flags().command(command.name, command.purpose, command.examples,
                                                 [&chosen, own = &command] { chosen = own; });
        command.declare(flags);
        addCommon(flags, common);
    }
    if (const auto code = line.parse(argc, argv)) {
        return *code;
    }
    if (chosen == nullptr) {
        note(line.help());
        return badInput;
    }
    const auto done = runCommand(*chosen, common).and_then([&](const Output& output) {
        return common.output.empty() ? print(textOf(output)) : Result<void>();
    });
    if (!done) {
        note("icr: " + done.error().message);
    }
    return done ? 0 : badInput;
}

} // namespace

int main(int argc, char** argv)
{
    surviveFileSizeLimit();
    try {
        return run(argc, argv);
    } catch (const std::bad_alloc&) {
        note("icr: there is not enough memory for this");
        return 1;
    }
}
