#include "app/flags/Flags.h"

#include "app/flags/Console.h"
#include "app/flags/StandardStreams.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/project/BuiltInProjects.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <filesystem>
#include <sstream>

namespace icr::cli {
namespace {

CLI::Option* describe(CLI::Option* option, const Flag& flag)
{
    return option->type_name(flag.value)->required(flag.required);
}

void readOrThrow(const Flag& flag, const Flags::Reader& read, const std::string& word)
{
    if (const auto done = read(word); !done) {
        throw CLI::ValidationError(flag.name, done.error().message);
    }
}

struct NamedFiles {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
};

/// The values of every FILE and PROJECT argument, in all groups and commands.
void collectFiles(const CLI::App& command, NamedFiles& files)
{
    for (const CLI::Option* option : command.get_options()) {
        for (const std::string& word : option->results()) {
            const bool builtIn =
                std::ranges::count(builtInProjects(), word, &BuiltInProject::name) > 0;
            if (option->check_lname("output")) {
                files.outputs.push_back(word);
            } else if (option->get_type_name() == "FILE" ||
                       (option->get_name() == "PROJECT" && !builtIn)) {
                files.inputs.push_back(word);
            }
        }
    }
    for (const CLI::App* part : command.get_subcommands({})) {
        collectFiles(*part, files);
    }
}

void refuseToOverwriteInput(const CLI::App& program)
{
    NamedFiles files;
    collectFiles(program, files);
    for (const std::string& output : files.outputs) {
        for (const std::string& input : files.inputs) {
            if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
                throw CLI::ValidationError(
                    "-o",
                    fmt::format("this would overwrite the input {}; choose another file", input));
            }
        }
    }
}

/// Without those of its groups, which later versions of CLI11 add if the command is not const.
std::vector<const CLI::Option*> ownOptionsOf(const CLI::App& command)
{
    return command.get_options();
}

} // namespace

Result<std::size_t> chooseWord(std::string_view word, std::span<const std::string_view> choices)
{
    const auto found = std::ranges::find(choices, foldName(word));
    if (found == choices.end()) {
        return fail("{} is none of {}", quote(word), quoteList({choices.begin(), choices.end()}));
    }
    return static_cast<std::size_t>(found - choices.begin());
}

Flags Flags::group(const std::string& heading, const std::string& remark) const
{
    return Flags(*m_command->add_option_group(heading, remark));
}

Flags Flags::command(const std::string& name, const std::string& purpose,
                     const std::string& examples, std::function<void()> onChosen) const
{
    m_command->require_subcommand(0, 1);
    CLI::App& added = *m_command->add_subcommand(name, purpose);
    added.footer("Examples:\n" + examples);
    added.callback(std::move(onChosen));
    return Flags(added);
}

void Flags::once(const Flag& flag, Reader read) const
{
    const auto take = [flag, read = std::move(read)](const std::string& word) {
        readOrThrow(flag, read, word);
    };
    describe(m_command->add_option_function<std::string>(flag.name, take, flag.help), flag);
}

void Flags::repeated(const Flag& flag, Reader read) const
{
    const auto take = [flag, read = std::move(read)](const std::vector<std::string>& words) {
        for (const std::string& word : words) {
            readOrThrow(flag, read, word);
        }
    };
    describe(m_command->add_option_function<std::vector<std::string>>(flag.name, take, flag.help),
             flag)
        ->allow_extra_args(false);
}

void Flags::toggle(const std::string& name, const std::string& help, bool& target) const
{
    m_command->add_flag(name, target, help);
}

void Flags::toggle(const std::string& name, const std::string& help,
                   std::function<void()> act) const
{
    m_command->add_flag_callback(name, std::move(act), help);
}

std::optional<std::string>
Flags::givenBeside(const std::vector<std::string>& flagsAndHeadings) const
{
    const auto isListed = [&](const std::string& name) {
        return std::ranges::count(flagsAndHeadings, name) > 0;
    };
    for (const CLI::Option* option : ownOptionsOf(*m_command)) {
        if (option->count() > 0 && option->nonpositional() && !isListed(option->get_name())) {
            return option->get_name();
        }
    }
    for (CLI::App* group : m_command->get_subcommands({})) {
        if (auto given = Flags(*group).givenBeside(flagsAndHeadings);
            given && !isListed(group->get_group())) {
            return given;
        }
    }
    return std::nullopt;
}

std::vector<Flag> Flags::all() const
{
    std::vector<Flag> flags;
    for (const CLI::Option* option : ownOptionsOf(*m_command)) {
        if (!option->get_lnames().empty() && option != m_command->get_help_ptr() &&
            option != m_command->get_version_ptr()) {
            flags.push_back({option->get_lnames().front(),
                             option->get_items_expected_max() > 0 ? option->get_type_name() : "",
                             option->get_description(), option->get_required(),
                             option->get_items_expected_max() > 1});
        }
    }
    for (CLI::App* group : m_command->get_subcommands({})) {
        std::ranges::move(Flags(*group).all(), std::back_inserter(flags));
    }
    return flags;
}

void Flags::text(const Flag& flag, std::string& target) const
{
    describe(m_command->add_option(flag.name, target, flag.help), flag);
}

void Flags::list(const Flag& flag, std::vector<std::string>& target) const
{
    describe(m_command->add_option(flag.name, target, flag.help), flag)->allow_extra_args(false);
}

void Flags::greedyList(const Flag& flag, std::vector<std::string>& target) const
{
    describe(m_command->add_option(flag.name, target, flag.help), flag);
}

void Flags::probability(const std::string& name, const std::string& help,
                        std::optional<double>& target) const
{
    once({name, "P", help}, [&target](const std::string& word) -> Result<void> {
        target = parseNumber(word);
        if (!target || *target < 0 || *target > 1) {
            return fail("{} is not a number from 0 to 1", quote(word));
        }
        return {};
    });
}

// Stricter than the parser's own conversions, which read 010 as octal and -1 as a huge count.
Result<std::uint64_t> Flags::readCount(const std::string& word, std::uint64_t least,
                                       std::uint64_t most)
{
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() || value < least || value > most) {
        return fail("{} is not a whole number from {} to {}", quote(word), least, most);
    }
    return value;
}

CommandLine::CommandLine(const std::string& program, const std::string& purpose,
                         const std::string& footer)
    : m_parser(std::make_unique<CLI::App>(purpose, program))
{
    m_parser->set_version_flag("--version", program + " " ICR_VERSION);
    m_parser->footer(footer);
    m_parser->allow_windows_style_options(false);
}

CommandLine::~CommandLine() = default;

std::string CommandLine::help() const
{
    return m_parser->help();
}

Result<void> CommandLine::read(std::vector<std::string> words)
{
    try {
        std::ranges::reverse(words);
        m_parser->parse(words);
        refuseToOverwriteInput(*m_parser);
        return {};
    } catch (const CLI::ParseError& error) {
        return fail("{}", error.what());
    }
}

std::optional<int> CommandLine::parse(int argc, const char* const* argv)
{
    try {
        m_parser->parse(argc, argv);
        refuseToOverwriteInput(*m_parser);
        return std::nullopt;
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        const int code = m_parser->exit(request, text);
        writeText(stdout, text.str());
        return code;
    } catch (const CLI::ParseError& error) {
        const auto chosen = m_parser->get_subcommands();
        note(fmt::format("{0}: {1} (see {0} {2}--help)", m_parser->get_name(), error.what(),
                         chosen.empty() ? "" : chosen.front()->get_name() + " "));
        return badInput;
    }
}

} // namespace icr::cli
