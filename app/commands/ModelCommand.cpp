#include "app/commands/Commands.h"

#include "app/commands/FitArguments.h"
#include "app/flags/ProjectSetup.h"
#include "core/base/Text.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/EquationText.h"
#include "core/project/editing/KindEdits.h"

namespace icr::cli {
namespace {

struct ModelArguments {
    FitArguments fit{.graph = "equations"};
    std::string equations;
    std::string favourable;
    Words levels;
    std::size_t rows = Project().rows;
};

Result<Project> typedProject(const ModelArguments& arguments)
{
    const std::string& name = arguments.fit.about.name;
    const std::string& text = arguments.equations;
    TextReading reading =
        readEquationText({.name = name.empty() ? "Untitled" : name, .rows = arguments.rows}, text);
    if (reading.errors.empty()) {
        return *std::move(reading.project);
    }
    const EquationError& error = reading.errors.front();
    const std::string_view before = std::string_view(text).substr(0, error.range.begin);
    return fail("equations: line {}, column {}: {}", std::ranges::count(before, '\n') + 1,
                before.size() - before.rfind('\n'), error.message);
}

Result<Project> makeModel(const ModelArguments& arguments, const CommonArguments& common)
{
    auto project = typedProject(arguments);
    ICR_TRY(project);
    const auto variable = [&](NodeId node) { return project->variables[indexOf(node)]; };
    ICR_TRY(forEachPair(
        "--levels", arguments.levels, isVariableOf(*project), [&](auto name, auto list) {
            return nameLevels(*project, variable(*variableNamed(*project, name)).id, listIn(list))
                .map([&](Project named) { *project = std::move(named); });
        }));
    const auto outcome =
        atPlace("--outcome", variableNamed(*project, arguments.fit.outcome)).map(variable);
    ICR_TRY(outcome);
    const VariableDefinition& definition = outcome->definition;
    if (shapeOf(definition).kind != ValueKind::Binary) {
        return fail("--outcome: {} must have two values, as with bernoulli( )",
                    quote(definition.name));
    }
    project = markOutcome(*std::move(project), outcome->id);
    if (arguments.favourable == levelName(definition, 0)) {
        project = std::move(project).and_then(swapFavourableLevel);
    } else if (!arguments.favourable.empty() && arguments.favourable != levelName(definition, 1)) {
        return fail("--favourable: {} is neither {} nor {}", quote(arguments.favourable),
                    quote(levelName(definition, 0)), quote(levelName(definition, 1)));
    }
    ICR_TRY(project);
    return finishWithoutTable(*std::move(project), arguments.fit, common);
}

void declareModel(const Flags& flags, ModelArguments& arguments)
{
    FitArguments& fit = arguments.fit;
    flags.text({"--equations", "TEXT", "A line name = equation for each variable", true},
               arguments.equations);
    flags.text({"--outcome", "NAME", "The outcome", true}, fit.outcome);
    flags.text({"--favourable", "VALUE", "Its good value (default: 1)"}, arguments.favourable);
    flags.list({"--levels", "NAME=A,B,C", "Names for a variable's values 0, 1, 2, ..."},
               arguments.levels);
    flags.count("--rows", "How many people are simulated", arguments.rows, minRows, maxRows);
    addRules(flags, fit.rules);
    addTargets(flags, fit.goal);
    addAims(flags, fit.goal);
    addWording(flags, fit.wording);
    addClassifier(flags, fit.classifier);
    addAbout(flags, fit.about);
}

} // namespace

Command modelCommand()
{
    return makeCommand<ModelArguments>("model", "Make a project from typed equations", "",
                                       declareModel, makeModel);
}

} // namespace icr::cli
