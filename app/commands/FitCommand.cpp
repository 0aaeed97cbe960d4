#include "app/commands/Commands.h"

#include "app/commands/FitReport.h"
#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "app/flags/Questions.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/checks/Independence.h"
#include "core/import/ImportOrder.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/project/ProjectWords.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/OutdatedFits.h"
#include "core/project/editing/Trends.h"
#include "core/project/fitting/ColumnMatching.h"
#include "core/project/fitting/HeldColumns.h"

#include "app/commands/FitArguments.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr::cli {
namespace {

Result<FitOptions> fitOptionsOf(const FitArguments& arguments, const TextTable& table,
                                const Diagram& diagram)
{
    auto read = optionsOf(arguments.columns, table);
    ICR_TRY(read);
    FitOptions& options = *read;
    const RuleArguments& rules = arguments.rules;
    options.locked = rules.locked;
    options.rules = rules.style;
    options.locksOthers = !rules.levers.empty();
    options.unlinked = rules.unlinked;
    options.idColumn = arguments.id;
    // The rules are checked and set after the fit. Here they only keep a lock from being assumed.
    for (const Words* names : {&rules.levers, &rules.unlocked, &rules.onlyUp, &rules.onlyDown}) {
        for (const std::string& name : *names) {
            if (table.findColumn(name) || nodeCalled(diagram, name)) {
                choiceFor(options, table, name).permission = Permission::Any;
            }
        }
    }
    const IsName isColumn = isColumnOf(table);
    ICR_TRY(forEachPair("--mechanism", arguments.mechanisms, isColumn, [&](auto name, auto word) {
        return chooseWord(word, words::mechanisms).map([&](std::size_t at) {
            choiceFor(options, table, name).mechanism = static_cast<MechanismChoice>(at);
        });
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
    return read;
}

Result<Project> withTrends(const Project& fitted, const FitArguments& arguments, Threads threads)
{
    Project project = fitted;
    const auto idOf = [&](std::string_view name) {
        return variableNamed(fitted, name).map([&](NodeId node) {
            return fitted.variables[indexOf(node)].id;
        });
    };
    const IsName isVariable = isVariableOf(fitted);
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
    return refitVariables(project, outdatedFits(fitted, project), controlOf(threads));
}

Result<void> checkGraph(const FitArguments& arguments, const Diagram& diagram)
{
    if (arguments.data.empty()) {
        const bool needsTable =
            arguments.columns != ColumnArguments() || !arguments.id.empty() ||
            std::ranges::any_of(std::array{&arguments.mechanisms, &arguments.matches,
                                           &arguments.raises, &arguments.lowers},
                                [](const Words* words) { return !words->empty(); });
        return diagram.tables().size() == 0
                   ? fail("--data is required, unless the graph is a Bayesian network with its "
                          "probability tables")
               : needsTable
                   ? fail("the flags for columns, steps and arrows need a table, so give --data")
                   : Result<void>();
    }
    if (const auto runnable = toCausalGraph(diagram);
        !runnable && (arguments.hidden.empty() || !diagram.findCycle().empty())) {
        const bool supposable =
            !diagram.latentNodes().empty() ||
            std::ranges::count(diagram.edges(), EdgeType::Bidirected, &DiagramEdge::type) > 0;
        return fail("{}: {}{}", arguments.graph, runnable.error().message,
                    supposable ? "; see --hidden" : "");
    }
    return {};
}

Result<ImportOrder> readOrder(const FitArguments& arguments, Inquiry& inquiry)
{
    const std::string& file = arguments.data.empty() ? arguments.graph : arguments.data;
    ImportOrder order{arguments.about.name.empty() ? textOfPath(pathOfText(file).stem())
                                                   : arguments.about.name};
    if (!arguments.data.empty()) {
        auto table = host().table(file, arguments.columns.table.file);
        ICR_TRY(table);
        order.table = std::make_shared<const ImportedTable>(*std::move(table));
    }
    GraphOptions reading = arguments.graphFile.options();
    reading.outcome = arguments.outcome;
    const auto graph = host().graph(arguments.graph, reading, inquiry);
    ICR_TRY(graph);
    ICR_TRY(checkGraph(arguments, graph->diagram));
    std::ranges::for_each(graph->warnings, warn);
    order.diagram = graph->diagram;
    if (order.table) {
        ICR_TRY(fitOptionsOf(arguments, order.table->table, order.diagram).map([&](FitOptions own) {
            order.options = std::move(own);
        }));
    }
    order.options.outcome = arguments.outcome;
    order.options.favourable = fmt::format("{}", fmt::join(arguments.favourable, " or "));
    return order;
}

/// The classifier may read any column of the file, and only those that it does are kept.
Result<void> addClassifierOf(const FitArguments& arguments, const TextTable& table,
                             FittedProject& fitted, Inquiry& inquiry)
{
    Project& project = fitted.project;
    Inquiry ofAll(inquiry.given());
    project = withColumnsOfFile(std::move(project), table, fitted.unusedColumns, ofAll);
    ICR_TRY(applyClassifier(arguments.classifier, project, inquiry));
    for (const Diagnostic& diagnostic : ofAll.diagnostics()) {
        if (findVariable(project, diagnostic.variables.front()) != nullptr) {
            inquiry.tell(diagnostic);
        }
    }
    std::erase_if(fitted.unusedColumns, [&](const std::string& name) {
        const ProjectVariable* held = findVariable(project, name);
        if (held != nullptr) {
            keepAnswers(*findVariable(project, held->id), ofAll);
        }
        return held != nullptr;
    });
    project = withoutColumns(std::move(project), fitted.unusedColumns);
    return {};
}

Result<FittedProject> importFiles(const FitArguments& arguments, const CommonArguments& common,
                                  Inquiry& inquiry)
{
    auto order = readOrder(arguments, inquiry);
    ICR_TRY(order);
    if (order->table && !arguments.classifier.file.empty()) {
        answerFromModelFile(arguments.classifier, order->table->table, inquiry);
    }
    // A model file's questions come to light only after the fit, and all are listed at once.
    order->options.assume = common.assume || !arguments.classifier.file.empty();
    ProgressLine progress("variables", order->table ? order->diagram.nodes().size() : 0);
    auto made = makeProject(*order, inquiry, progress.control(common.threads));
    if (!made) {
        return failAt(order->table ? arguments.data : arguments.graph, made.error());
    }
    if (order->table && arguments.classifier != ClassifierArguments()) {
        ICR_TRY(addClassifierOf(arguments, order->table->table, *made, inquiry));
    }
    return made;
}

Result<Project> fitTable(const FitArguments& arguments, const CommonArguments& common)
{
    Inquiry inquiry;
    auto fitted = importFiles(arguments, common, inquiry);
    ICR_TRY(settleBefore(fitted, inquiry, common.assume));
    if (arguments.data.empty()) {
        note(fmt::format("Took the tables of {} nodes.", fitted->project.variables.size()));
        return finishWithoutTable(std::move(fitted->project), arguments, common);
    }
    Project& project = fitted->project;
    ICR_TRY(withTrends(project, arguments, common.threads).map([&](Project held) {
        project = std::move(held);
    }));
    ICR_TRY(adjustProject(project, arguments));
    ICR_TRY(applyHidden(arguments.hidden, project));
    ICR_TRY(atPlace(arguments.graph, checkResolved(project)));
    ICR_TRY(applyRivals(rivalsOf(arguments), project, common.assume));
    project.seed = common.seed ? Seed{*common.seed} : project.seed;
    const auto scenario = host().prepared(project, common.threads);
    if (!scenario) {
        // One of them may be the cause.
        warnOfColumns(*fitted);
        return failAt(arguments.data, scenario.error());
    }
    const auto tests =
        testIndependences(project, scenario->context.model, controlOf(common.threads));
    ICR_TRY(tests);
    const auto misfits = findMisfits(project, scenario->context.model, controlOf(common.threads));
    ICR_TRY(misfits);
    reportFit(*fitted, *scenario, *tests, *misfits);
    reportLocks(project);
    const Survey survey = surveyAdvice(*scenario, host().stop());
    const bool choosesAim = arguments.goal.targets.empty() && arguments.goal.aims.empty() &&
                            arguments.rules.style == RuleStyle::Realistic;
    if (choosesAim) {
        takeAim(project, survey);
    }
    reportSurvey(survey, scenario->context.model, choosesAim);
    return project;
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
    const Flags goal =
        flags.group("Goal", "The default is one that most rejected people can reach");
    addTargets(goal, arguments.goal);
    addAims(goal, arguments.goal);

    const Flags columns = addColumns(flags, arguments.columns);
    columns.text({"--id", "COLUMN", "Keep its cells, and give them back with each person's plans"},
                 arguments.id);
    columns.list({"--match", "NODE=COLUMN", "The column of a node that has another name"},
                 arguments.matches);
    columns.list({"--mechanism", "NAME=FORM", "auto (default), linear or smooth"},
                 arguments.mechanisms);
    columns.list({"--equation", "NAME=TEXT", "An equation in place of the fitted one"},
                 arguments.equations);

    addFollowUp(flags, arguments.columns.steps);
    addWording(flags, arguments.wording);

    addClassifier(flags, arguments.classifier);

    const Flags arrows = flags.group(
        "Arrows", "Each may be repeated. An outcome rises with the chance of its favourable value");
    arrows.list({"--raises", "CAUSE=EFFECT", "More of the cause must never lower the effect"},
                arguments.raises);
    arrows.list({"--lowers", "CAUSE=EFFECT", "More of the cause must never raise the effect"},
                arguments.lowers);

    addHidden(arrows, arguments.hidden);
    arrows.list({"--against", "GRAPH", "A rival graph for the project to keep"},
                arguments.rivals.against);
    addAbout(flags, arguments.about);
}

} // namespace

Command fitCommand()
{
    return makeCommand<FitArguments>(
        "fit", "Fit a project from a table and a causal graph",
        "  icr fit --data datasets/sources/wcgs.csv --graph datasets/sources/wcgs.edges.csv \\\n"
        "      --outcome chd69 --favourable 0 -o heart.icr",
        declareFit, fitTable);
}

} // namespace icr::cli
