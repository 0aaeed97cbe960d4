#pragma once

#include "core/base/Result.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace CLI {
class App;
}

namespace icr::cli {

/// The exit code for bad input.
inline constexpr int badInput = 2;

/// How a flag appears in the help.
struct Flag {
    /// Such as "-o,--output". Without a dash it is a positional argument.
    std::string name;
    /// A word for its value, such as "FILE".
    std::string value;
    std::string help;
    bool required = false;
    /// Only `Flags::all` sets it.
    bool repeats = false;
};

/// The index of the word among the choices, regardless of case.
Result<std::size_t> chooseWord(std::string_view word, std::span<const std::string_view> choices);

/// Declares the flags of a program or command. The targets must outlive the parsing. It hides the
/// argument parser, which takes long to compile.
class Flags {
public:
    using Reader = std::function<Result<void>(const std::string&)>;

    explicit Flags(CLI::App& command) : m_command(&command) {}

    /// Flags under a heading of their own.
    Flags group(const std::string& heading, const std::string& remark) const;

    /// `onChosen` is called once the command's flags are read.
    Flags command(const std::string& name, const std::string& purpose, const std::string& examples,
                  std::function<void()> onChosen) const;

    /// An error from the reader is reported with the flag's name.
    void once(const Flag& flag, Reader read) const;
    /// May be given several times, with one value each.
    void repeated(const Flag& flag, Reader read) const;

    void toggle(const std::string& name, const std::string& help, bool& target) const;
    void toggle(const std::string& name, const std::string& help, std::function<void()> act) const;
    void text(const Flag& flag, std::string& target) const;
    void list(const Flag& flag, std::vector<std::string>& target) const;
    /// As `list`, but the flag may also be followed by several values.
    void greedyList(const Flag& flag, std::vector<std::string>& target) const;
    void probability(const std::string& name, const std::string& help,
                     std::optional<double>& target) const;

    /// One of these words, which are in the order of the enumeration's values.
    template <class Enum, class Target>
    void choice(const Flag& flag, std::span<const std::string_view> words, Target& target) const
    {
        once(flag,
             [choices = std::vector(words.begin(), words.end()), &target](const std::string& word) {
                 return chooseWord(word, choices).map([&](std::size_t at) {
                     target = static_cast<Enum>(at);
                 });
             });
    }

    template <class Target>
    void count(const std::string& name, const std::string& help, Target& target,
               std::uint64_t least, std::uint64_t most) const
    {
        once({name, "N", help}, [=, &target](const std::string& word) {
            return readCount(word, least, most).map([&](std::uint64_t value) {
                target = static_cast<Target>(value);
            });
        });
    }

    /// Those with a long name, by that name. A switch has no word for its value.
    std::vector<Flag> all() const;
    /// After parsing: a flag that was given and is not one of these, nor under one of these
    /// headings.
    std::optional<std::string> givenBeside(const std::vector<std::string>& flagsAndHeadings) const;

private:
    static Result<std::uint64_t> readCount(const std::string& word, std::uint64_t least,
                                           std::uint64_t most);

    CLI::App* m_command;
};

class CommandLine {
public:
    CommandLine(const std::string& program, const std::string& purpose, const std::string& footer);
    ~CommandLine();

    Flags flags() const { return Flags(*m_parser); }
    std::string help() const;

    /// An exit code if the program is done: it has printed its help, its version or an error.
    [[nodiscard]] std::optional<int> parse(int argc, const char* const* argv);
    /// The same without a program's name in front, and without printing.
    [[nodiscard]] Result<void> read(std::vector<std::string> words);

private:
    std::unique_ptr<CLI::App> m_parser;
};

} // namespace icr::cli
