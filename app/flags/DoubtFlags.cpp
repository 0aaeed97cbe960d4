#include "app/flags/DoubtFlags.h"

#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "app/flags/StepFlags.h"
#include "core/base/Numbers.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/editing/HiddenCauses.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/project/fitting/Rewiring.h"

namespace icr::cli {

namespace {

Result<SupposedCause> readSupposed(const std::string& text, const Project& project)
{
    SupposedCause cause;
    ICR_TRY(forEachPair(
        "--hidden", listIn(text), isVariableOf(project), [&](auto name, auto word) -> Result<void> {
            const std::optional<double> strength = parseNumber(trim(word));
            if (!strength ||
                !cause.strengths
                     .emplace(project.variables[indexOf(*variableNamed(project, name))].id,
                              *strength)
                     .second) {
                return fail("{} needs one number as its strength", quote(name));
            }
            return {};
        }));
    for (const ProjectVariable& variable : project.variables) {
        if (!cause.latent && variable.latent && !isSupposed(project, variable) &&
            std::ranges::all_of(effectsOf(project, variable.id),
                                [&](VariableId id) { return cause.strengths.contains(id); })) {
            cause.latent = variable.id;
        }
    }
    return cause;
}

Result<Project> rivalIn(const std::string& path, const RivalArguments& rivals,
                        const Project& project, bool assume)
{
    GraphOptions options = rivals.reading.options();
    options.outcome = project.outcome;
    auto graph = path.ends_with(".icr")
                     ? setUpProject(path, {}).and_then(diagramOf).map(
                           [](const Diagram& diagram) { return ImportedGraph{diagram}; })
                     : readSettledGraph(path, options, assume);
    ICR_TRY(graph);
    std::ranges::for_each(graph->warnings, warn);
    return atPlace(path, rewireTo(project, graph->diagram, {}));
}

} // namespace

void addHidden(const Flags& flags, Words& hidden)
{
    flags.list({"--hidden", "NAME=STRENGTH,...",
                "Suppose a hidden cause of these: its correlation with a number's residual, or "
                "log-odds for levels; may be repeated"},
               hidden);
}

Result<void> applyHidden(const Words& hidden, Project& project)
{
    Project supposed = project;
    for (const std::string& text : hidden) {
        const auto cause = readSupposed(text, supposed);
        ICR_TRY(cause);
        if (cause->strengths.size() == 1) {
            warn(fmt::format(
                "--hidden {} names one variable, so it is only part of that one's noise; "
                "a common cause has two or more, with commas between them",
                text));
        }
        auto changed = atPlace("--hidden", supposeHidden(supposed, *cause));
        ICR_TRY(changed);
        supposed = *std::move(changed);
    }
    return refitOutdated(project, std::move(supposed), host().stop()).map([&](Project fitted) {
        project = std::move(fitted);
    });
}

Result<void> applyRivals(const RivalArguments& rivals, Project& project, bool assume)
{
    const std::vector<std::string> kept = rivalNames(project);
    for (const std::string& name : kept) {
        if (!rivals.against.empty() && std::ranges::count(rivals.against, name) == 0) {
            project = removeRival(std::move(project), name);
        }
    }
    for (const std::string& path : rivals.against) {
        if (std::ranges::count(kept, path) == 0) {
            const std::string file = textOfPath(pathOfText(path).filename());
            const auto added =
                rivalIn(path, rivals, project, assume).and_then([&](const Project& other) {
                    return keepRival(
                        project, std::ranges::count(rivalNames(project), file) == 0 ? file : path,
                        other);
                });
            if (!added) {
                return failAt("--against", added.error());
            }
            project = *added;
        }
    }
    return {};
}

} // namespace icr::cli
