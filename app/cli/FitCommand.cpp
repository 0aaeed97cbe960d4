#include "app/cli/Commands.h"

#include "app/cli/FitReport.h"
#include "app/flags/ClassifierFlags.h"
#include "app/flags/Console.h"
#include "app/flags/DoubtFlags.h"
#include "app/flags/GraphFlags.h"
#include "app/flags/ProjectSetup.h"
#include "app/flags/RuleFlags.h"
#include "app/flags/StepFlags.h"
#include "app/flags/TableFlags.h"
#include "app/flags/WordingFlags.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/project/ProjectWords.h"
#include "core/model/Equation.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/NetworkProject.h"
#include "core/project/editing/Trends.h"
#include "core/project/fitting/ColumnMatching.h"
#include "core/project/fitting/HeldColumns.h"
#include "core/trust/Independence.h"
#include "core/trust/MechanismCheck.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

struct FitArguments {
    std::string data;
    std::string graph;
    TableOptions table;
    GraphFileArguments graphFile;
    std::string outcome;
    Words favourable;
    RuleArguments rules;
    StepArguments steps;
    /// Each CODE or NAME=CODE.
    Words missing;
    /// Each NAME=VALUE.
    Words kinds;
    Words levels;
    Words mechanisms;
    Words equations;
    Words matches;
    WordingArguments wording;
    ClassifierArguments classifier;
    /// Each CAUSE=EFFECT.
    Words raises;
    Words lowers;
    Words hidden;
    RivalArguments rivals;
    /// For its name, description, credit and notice.
    Project about;
};

Result<FitOptions> optionsOf(const FitArguments& arguments, const TextTable& table,
                             const Diagram& diagram)
{
    FitOptions options{.outcome = arguments.outcome,
                       .favourable = fmt::format("{}", fmt::join(arguments.favourable, " or ")),
                       .locked = arguments.rules.locked,
                       .rules = arguments.rules.style,
                       .unlinked = arguments.rules.unlinked};
    ICR_TRY(stepsOf(arguments.steps, table).map([&](std::vector<TableStep> steps) {
        options.steps = std::move(steps);
    }));
    const IsName isColumn = [&](std::string_view name) {
        return columnCalled(table, name).map([](std::size_t) {});
    };
    const auto choiceFor = [&](std::string_view name) -> ColumnChoice& {
        const std::string& column = table.names()[*table.findColumn(name)];
        const auto found = std::ranges::find(options.columns, column, &ColumnChoice::column);
        return found != options.columns.end() ? *found
                                              : options.columns.emplace_back(ColumnChoice{column});
    };
    ICR_TRY(forEachPair("--kind", arguments.kinds, isColumn, [&](auto name, auto word) {
        return chooseWord(word, words::valueKinds).map([&](std::size_t at) {
            choiceFor(name).kind = static_cast<ValueKind>(at);
        });
    }));
    ICR_TRY(forEachPair("--mechanism", arguments.mechanisms, isColumn, [&](auto name, auto word) {
        return chooseWord(word, words::mechanisms).map([&](std::size_t at) {
            choiceFor(name).mechanism = static_cast<MechanismChoice>(at);
        });
    }));
    ICR_TRY(forEachPair("--levels", arguments.levels, isColumn, [&](auto name, auto list) {
        choiceFor(name).levels = listIn(list);
        return Result<void>();
    }));
    const IsName isNode = [&](std::string_view name) {
        return nodeCalled(diagram, name).map([](NodeId) {});
    };
    ICR_TRY(forEachPair("--match", arguments.matches, isNode, [&](auto node, auto column) {
        options.matches.push_back({std::string(node), std::string(column)});
        return isColumn(column);
    }));
    for (const NodeId node : diagram.latentNodes()) {
        // What is supposed about a latent node holds even if the table has a column of its name.
        if (std::ranges::count(options.matches, diagram.name(node), &NodeColumn::node) == 0) {
            options.matches.push_back({diagram.name(node), ""});
        }
    }
    const auto matches = matchNodes(table, diagram, options.matches);
    ICR_TRY(matches);
    for (const std::string& code : arguments.missing) {
        Words pairs{code};
        if (code.find('=') == std::string::npos) {
            pairs.clear();
            for (const NodeMatch& match : *matches) {
                if (match.column) {
                    pairs.push_back(table.names()[*match.column] + '=' + code);
                }
            }
        }
        ICR_TRY(forEachPair("--missing", pairs, isColumn, [&](auto name, auto text) {
            choiceFor(name).missing.emplace_back(text);
            return Result<void>();
        }));
    }
    return options;
}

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

Result<Project> withTrends(const Project& fitted, const FitArguments& arguments, Threads threads)
{
    Project project = fitted;
    const auto idOf = [&](std::string_view name) {
        return variableNamed(fitted, name).map([&](NodeId node) {
            return fitted.variables[indexOf(node)].id;
        });
    };
    const IsName isVariable = [&](std::string_view name) {
        return idOf(name).map([](VariableId) {});
    };
    const auto requiring = [&](Trend trend) {
        return [&, trend](std::string_view cause, std::string_view effect) -> Result<void> {
            ICR_TRY(idOf(effect));
            if (const Trend old = trendOf(*findVariable(project, *idOf(effect)), *idOf(cause));
                old != Trend::Free && old != trend) {
                return fail("{} cannot both raise and lower {}", quote(cause), quote(effect));
            }
            return requireTrend(project, *idOf(cause), *idOf(effect), trend)
                .map([&](Project changed) { project = std::move(changed); });
        };
    };
    ICR_TRY(forEachPair("--raises", arguments.raises, isVariable, requiring(Trend::Rises)));
    ICR_TRY(forEachPair("--lowers", arguments.lowers, isVariable, requiring(Trend::Falls)));
    return refitVariables(project, outdatedFits(fitted, project), FitControl{threads});
}

Result<void> adjust(Project& project, const FitArguments& arguments)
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
    const IsName isVariable = [&](std::string_view name) {
        return variableNamed(project, name).map([](NodeId) {});
    };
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
    const Project& about = arguments.about;
    project.name =
        about.name.empty()
            ? textOfPath(
                  pathOfText(arguments.data.empty() ? arguments.graph : arguments.data).stem())
            : about.name;
    project.description = about.description;
    project.credit = about.credit;
    project.notice = about.notice.empty() ? project.notice : about.notice;
    return {};
}

Result<FittedProject> readAndFit(const FitArguments& arguments, Threads threads)
{
    const auto table = readTable(arguments.data, arguments.table);
    ICR_TRY(table);
    const auto graph = readGraph(arguments.graph, arguments.graphFile.options());
    ICR_TRY(graph);
    if (const auto runnable = toCausalGraph(graph->diagram);
        !runnable && (arguments.hidden.empty() || !graph->diagram.findCycle().empty())) {
        const bool supposable = !graph->diagram.latentNodes().empty() ||
                                std::ranges::count(graph->diagram.edges(), EdgeType::Bidirected,
                                                   &DiagramEdge::type) > 0;
        return fail("{}: {}{}", arguments.graph, runnable.error().message,
                    supposable ? "; see --hidden" : "");
    }
    std::ranges::for_each(graph->warnings, warn);
    const auto options = optionsOf(arguments, *table, graph->diagram);
    ICR_TRY(options);
    ProgressLine progress("variables", graph->diagram.nodes().size());
    auto fitted = fitProject(*table, graph->diagram, *options,
                             {threads, {}, [&](std::size_t, std::size_t) { progress.advance(); }});
    if (!fitted) {
        return failAt(arguments.data, fitted.error());
    }
    std::ranges::move(notesOnDates(fitted->project, arguments.rules),
                      std::back_inserter(fitted->notes));
    if (arguments.classifier != ClassifierArguments()) {
        // The classifier may read any column, and only those that it does are kept.
        Project& project = fitted->project;
        project = withColumnsOfFile(std::move(project), *table, fitted->unusedColumns);
        ICR_TRY(applyClassifier(arguments.classifier, project));
        std::erase_if(fitted->unusedColumns, [&](const std::string& name) {
            return findVariable(project, name) != nullptr;
        });
        project = withoutColumns(std::move(project), fitted->unusedColumns);
    }
    return fitted;
}

/// What is said about a matrix holds for rival graphs too.
RivalArguments rivalsOf(const FitArguments& arguments)
{
    return {arguments.rivals.against,
            {.transpose = arguments.graphFile.transpose, .tool = arguments.graphFile.tool}};
}

Result<std::string> openNetwork(const FitArguments& arguments, const CommonArguments& common)
{
    const auto graph = readGraph(arguments.graph, arguments.graphFile.options());
    ICR_TRY(graph);
    const Diagram& network = graph->diagram;
    if (network.tables().size() == 0) {
        return fail("--data is required, unless the graph is a Bayesian network with its "
                    "probability tables");
    }
    const StepArguments& steps = arguments.steps;
    if (!steps.weight.empty() ||
        std::ranges::any_of(std::array{&steps.merges, &steps.formulas, &steps.filters,
                                       &arguments.missing, &arguments.kinds, &arguments.levels,
                                       &arguments.mechanisms, &arguments.matches, &arguments.raises,
                                       &arguments.lowers},
                            [](const Words* words) { return !words->empty(); })) {
        return fail("the flags for columns, steps and arrows need a table, so give --data");
    }
    auto project = nodeCalled(network, arguments.outcome).and_then([&](NodeId outcome) {
        return projectFromNetwork(network, outcome,
                                  fmt::format("{}", fmt::join(arguments.favourable, " or ")));
    });
    if (!project) {
        return failAt(arguments.graph, project.error());
    }
    project->seed = common.seed ? Seed{*common.seed} : project->seed;
    ICR_TRY(permit(*project, arguments.rules.locked, Permission::Locked, "--lock"));
    ICR_TRY(adjust(*project, arguments));
    ICR_TRY(applyClassifier(arguments.classifier, *project));
    ICR_TRY(applyHidden(arguments.hidden, *project));
    ICR_TRY(applyRivals(rivalsOf(arguments), *project, common.assume));
    const auto scenario = prepare(*project);
    if (!scenario) {
        return failAt(arguments.graph, scenario.error());
    }
    note(fmt::format(
        "Took the tables of {} nodes. The classifier rejects {} of {} held-out simulated people.",
        network.nodes().size(), scenario->rejected().size(), scenario->heldOut.size()));
    note(project->notice);
    reportLocks(*project, arguments.rules);
    return serializeProject(*project);
}

Result<std::string> fitTable(const FitArguments& arguments, const CommonArguments& common)
{
    if (arguments.data.empty()) {
        return openNetwork(arguments, common);
    }
    auto fitted = readAndFit(arguments, common.threads);
    ICR_TRY(fitted);
    Project& project = fitted->project;
    ICR_TRY(withTrends(project, arguments, common.threads).map([&](Project held) {
        project = std::move(held);
    }));
    ICR_TRY(adjust(project, arguments));
    ICR_TRY(applyHidden(arguments.hidden, project));
    if (const auto resolved = checkResolved(project); !resolved) {
        return failAt(arguments.graph, resolved.error());
    }
    ICR_TRY(applyRivals(rivalsOf(arguments), project, common.assume));
    project.seed = common.seed ? Seed{*common.seed} : project.seed;
    // Nobody is advised here, so the other models that prove a step are not drawn.
    Project unproven = project;
    unproven.provenSteps = false;
    const auto scenario = prepare(unproven);
    if (!scenario) {
        // One of them may be the cause.
        warnOfColumns(*fitted);
        return failAt(arguments.data, scenario.error());
    }
    const auto tests = testIndependences(project, scenario->context.model, {common.threads});
    ICR_TRY(tests);
    const auto misfits = challengeEquations(project, scenario->context.model, {common.threads});
    ICR_TRY(misfits);
    reportFit(*fitted, *scenario, *tests, *misfits);
    reportLocks(project, arguments.rules);
    return serializeProject(project);
}

void declareFit(const Flags& flags, FitArguments& arguments)
{
    flags.text(
        {"--data", "FILE", "A table with one person to a row; a Bayesian network needs none"},
        arguments.data);
    flags.text({"--graph", "FILE", "A graph, such as DAGitty code or an edge list", true},
               arguments.graph);
    flags.text({"--outcome", "COLUMN", "The outcome", true}, arguments.outcome);
    flags.list({"--favourable", "VALUE",
                "Its good value, or a comparison such as '>=10'; may be repeated", true},
               arguments.favourable);
    addGraphFile(flags, arguments.graphFile);

    addRules(flags, arguments.rules);

    const Flags columns = flags.group("Columns", "Each may be repeated");
    columns.list(
        {"--missing", "[NAME=]CODE", "A value that stands for a gap, in one column or in all"},
        arguments.missing);
    columns.list({"--match", "NODE=COLUMN", "The column of a node that has another name"},
                 arguments.matches);
    columns.list({"--kind", "NAME=KIND", "continuous, whole, binary, ordered or unordered"},
                 arguments.kinds);
    columns.list({"--levels", "NAME=A,B,C", "Its levels, lowest first; or divide them with |"},
                 arguments.levels);
    columns.list({"--mechanism", "NAME=FORM", "auto (default), linear or smooth"},
                 arguments.mechanisms);
    columns.list({"--equation", "NAME=TEXT", "An equation in place of the fitted one"},
                 arguments.equations);

    addWording(flags, arguments.wording);

    addSteps(flags, arguments.steps);
    addClassifier(flags, arguments.classifier);

    const Flags arrows = flags.group(
        "Arrows", "Each may be repeated. An outcome rises with the chance of its favourable value");
    arrows.list({"--raises", "CAUSE=EFFECT", "More of the cause must never lower the effect"},
                arguments.raises);
    arrows.list({"--lowers", "CAUSE=EFFECT", "More of the cause must never raise the effect"},
                arguments.lowers);

    addHidden(arrows, arguments.hidden);
    addRivals(arrows, arguments.rivals, "A rival graph for the project to keep");
    const Flags about = flags.group("About the project", "Shown with its results");
    about.text({"--name", "TEXT", "Default: the table's file name"}, arguments.about.name);
    about.text({"--description", "TEXT", "What it is for"}, arguments.about.description);
    about.text({"--credit", "TEXT", "Who made the data"}, arguments.about.credit);
    about.text({"--notice", "TEXT", "What a reader must know"}, arguments.about.notice);
    addTableFile(flags, arguments.table);
}

} // namespace

Command fitCommand()
{
    return makeCommand<FitArguments>(
        "fit", "Fit a project from a table and a causal graph",
        "  icr fit --data datasets/sources/wcgs.csv --graph datasets/sources/wcgs.edges.csv \\\n"
        "      --outcome chd69 --favourable 0 --lock age0 --lock height0 -o heart.icr",
        declareFit, fitTable);
}

} // namespace icr::cli
