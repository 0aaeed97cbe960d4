#include "app/flags/WordingFlags.h"

#include "app/flags/ProjectSetup.h"
#include "core/base/Text.h"
#include "core/project/document/Variables.h"

namespace icr::cli {
namespace {

Result<void> labelLevel(ProjectVariable& variable, std::string_view pair)
{
    Words levels(shapeOf(variable.definition).levelCount);
    for (std::size_t code = 0; code < levels.size(); ++code) {
        levels[code] = levelName(variable.definition, code);
    }
    if (levels.empty()) {
        return fail("{} is a number, and has no levels", quote(variable.definition.name));
    }
    // The longest that fits, since one level may begin with another.
    Words longestFirst = levels;
    std::ranges::stable_sort(longestFirst, std::greater(), &std::string::size);
    for (const std::string& level : longestFirst) {
        if (pair.starts_with(level + '=')) {
            variable.wording.levels[level] = trim(pair.substr(level.size() + 1));
            return {};
        }
    }
    return fail("{} must be LEVEL=TEXT, with one of the levels {}", quote(pair), quoteList(levels));
}

} // namespace

void addWording(const Flags& flags, WordingArguments& arguments)
{
    const Flags words = flags.group("Wording", "What the window and its figures show");
    words.list({"--display", "NAME=TEXT", "Its name within a sentence, such as 'blood pressure'"},
               arguments.names);
    words.list({"--unit", "NAME=TEXT", "Its unit"}, arguments.units);
    words.list({"--level-label", "NAME=LEVEL=TEXT", "What one of its levels is called"},
               arguments.levels);
    words.list({"--label", "NAME=TEXT", "What the variable means"}, arguments.meanings);
    words.text({"--phrase", "TEXT", "The favourable outcome, such as 'repaying the loan'"},
               arguments.phrase);
    words.text({"--title", "TEXT", "The project's title"}, arguments.title);
    words.text({"--decider", "TEXT", "Who uses the classifier, such as 'the bank'"},
               arguments.decider);
    words.text({"--stake", "TEXT", "What they refuse to the rejected, such as 'a loan'"},
               arguments.stake);
}

Result<void> applyWording(const WordingArguments& arguments, Project& project)
{
    const IsName isVariable = isVariableOf(project);
    const auto variable = [&](std::string_view name) -> ProjectVariable& {
        return project.variables[indexOf(*variableNamed(project, name))];
    };
    const auto setting = [&](std::string Wording::*member) -> Assign {
        return [&, member](std::string_view name, std::string_view text) {
            variable(name).wording.*member = trim(text);
            return Result<void>();
        };
    };
    ICR_TRY(forEachPair("--display", arguments.names, isVariable, setting(&Wording::name)));
    ICR_TRY(forEachPair("--unit", arguments.units, isVariable, setting(&Wording::unit)));
    ICR_TRY(forEachPair("--label", arguments.meanings, isVariable, [&](auto name, auto text) {
        variable(name).label = text;
        return Result<void>();
    }));
    ICR_TRY(forEachPair("--level-label", arguments.levels, isVariable,
                        [&](auto name, auto pair) { return labelLevel(variable(name), pair); }));
    variable(project.outcome).wording.phrase = trim(arguments.phrase);
    project.title = trim(arguments.title);
    project.story = {std::string(trim(arguments.decider)), std::string(trim(arguments.stake))};
    return {};
}

} // namespace icr::cli
