#include "app/commands/FitArguments.h"

#include "app/commands/FitReport.h"
#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "app/flags/Questions.h"
#include "core/base/Text.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/KindEdits.h"

namespace icr::cli {
namespace {

/// A variable's edges are the names in its equation.
void warnOfChangedEdges(const Project& project, const ProjectVariable& variable,
                        const std::vector<VariableId>& before)
{
    const std::vector<VariableId> after = parentsOf(project, variable);
    for (const ProjectVariable& other : project.variables) {
        const bool had = std::ranges::count(before, other.id) > 0;
        if (had != (std::ranges::count(after, other.id) > 0)) {
            warn(fmt::format("--equation {} the edge from {} to {}", had ? "removes" : "adds",
                             quote(other.definition.name), quote(variable.definition.name)));
        }
    }
}

} // namespace

void addAbout(const Flags& flags, Project& project)
{
    const Flags about = flags.group("About the project", "Shown with its results");
    about.text({"--name", "TEXT", "Default: the table's file name"}, project.name);
    about.text({"--description", "TEXT", "What it is for"}, project.description);
    about.text({"--credit", "TEXT", "Who made the data"}, project.credit);
    about.text({"--notice", "TEXT", "What a reader must know"}, project.notice);
}

/// What is said about a matrix holds for rival graphs too.
RivalArguments rivalsOf(const FitArguments& arguments)
{
    return {arguments.rivals.against,
            {.transpose = arguments.graphFile.transpose, .tool = arguments.graphFile.tool}};
}

Result<void> adjustProject(Project& project, const FitArguments& arguments)
{
    const std::vector<ProjectVariable> unruled = project.variables;
    ICR_TRY(applyRules(arguments.rules, project));
    for (const ProjectVariable& old : unruled) {
        if (old.definition.computed && old.rule != findVariable(project, old.id)->rule) {
            return fail("{} is only ever computed, so a rule for it would do nothing; use "
                        "--constraint, or --unlink",
                        quote(old.definition.name));
        }
    }
    const IsName isVariable = isVariableOf(project);
    const auto variable = [&](std::string_view name) -> ProjectVariable& {
        return project.variables[indexOf(*variableNamed(project, name))];
    };
    ICR_TRY(applyWording(arguments.wording, project));
    ICR_TRY(forEachPair("--equation", arguments.equations, isVariable, [&](auto name, auto text) {
        const std::vector<VariableId> parents = parentsOf(project, variable(name));
        const VariableId id = variable(name).id;
        project = setEquation(std::move(project), id, std::string(trim(text)));
        warnOfChangedEdges(project, variable(name), parents);
        variable(name).fitted = false;
        return Result<void>();
    }));
    ICR_TRY(checkOneGoal(arguments.goal, "fit"));
    ICR_TRY(applyGoal(arguments.goal, project));
    const Project& about = arguments.about;
    project.description = about.description;
    project.credit = about.credit;
    project.notice = about.notice.empty() ? project.notice : about.notice;
    return {};
}

Result<Project> finishWithoutTable(Project project, const FitArguments& arguments,
                                   const CommonArguments& common)
{
    project.seed = common.seed ? Seed{*common.seed} : project.seed;
    ICR_TRY(adjustProject(project, arguments));
    Inquiry inquiry;
    ICR_TRY(applyClassifier(arguments.classifier, project, inquiry));
    ICR_TRY(settle(inquiry.diagnostics(), common.assume));
    ICR_TRY(applyHidden(arguments.hidden, project));
    ICR_TRY(applyRivals(rivalsOf(arguments), project, common.assume));
    const auto scenario = atPlace(arguments.graph, host().prepared(project, common.threads));
    ICR_TRY(scenario);
    note(fmt::format("The classifier rejects {} of {} held-out simulated people.",
                     scenario->rejected().size(), scenario->heldOut.size()));
    if (!project.notice.empty()) {
        note(project.notice);
    }
    reportLocks(project);
    return project;
}

} // namespace icr::cli
