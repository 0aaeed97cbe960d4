#include "app/cli/Commands.h"

#include "app/flags/Console.h"
#include "app/flags/ProjectSetup.h"
#include "core/base/Text.h"
#include "core/io/GraphReader.h"
#include "core/io/ProjectFile.h"
#include "core/io/TableReader.h"
#include "core/project/FitProject.h"

namespace icr::cli {
namespace {

struct FitArguments {
    std::string data;
    std::string graph;
    std::string outcome;
    std::string favourable;
    std::vector<std::string> locked;
    std::vector<std::string> onlyUp;
    std::vector<std::string> onlyDown;
};

Result<CausalGraph> readCausalGraph(const std::string& path)
{
    const auto imported = readGraph(path);
    ICR_TRY(imported);
    std::ranges::for_each(imported->warnings, warn);
    auto graph = toCausalGraph(imported->diagram);
    return graph ? graph : failAt(path, graph.error());
}

void report(const FittedProject& fitted, const Scenario& scenario)
{
    note(fmt::format("Fitted {} variables on {} rows.", fitted.project.variables.size(),
                     fitted.rowsUsed));
    if (fitted.rowsWithGaps > 0) {
        std::string columns;
        for (const GapCount& gaps : fitted.gaps) {
            columns += fmt::format("{}{} in {}", columns.empty() ? "" : ", ", gaps.rows,
                                   quote(gaps.column));
        }
        warn(fmt::format("left out {} {} with a missing value: {}", fitted.rowsWithGaps,
                         fitted.rowsWithGaps == 1 ? "row" : "rows", columns));
    }
    if (!fitted.unusedColumns.empty()) {
        note(fmt::format("Not in the graph, so not used: {}.", quoteList(fitted.unusedColumns)));
    }
    const std::optional<double> auc = scenario.quality.auc;
    note(fmt::format("The classifier accepts from {:.3f} and rejects {} of {} held-out people{}.",
                     scenario.context.threshold, scenario.rejected().size(),
                     scenario.heldOut.size(), auc ? fmt::format("; its AUC is {:.3f}", *auc) : ""));
}

Result<std::string> fitTable(const FitArguments& arguments, const CommonArguments& common)
{
    const auto table = readTable(arguments.data);
    ICR_TRY(table);
    const auto graph = readCausalGraph(arguments.graph);
    ICR_TRY(graph);
    auto fitted =
        fitProject(*table, *graph, {arguments.outcome, arguments.favourable, arguments.locked});
    if (!fitted) {
        return failAt(arguments.data, fitted.error());
    }
    Project& project = fitted->project;
    ICR_TRY(permit(project, arguments.onlyUp, Permission::Up, "--only-up"));
    ICR_TRY(permit(project, arguments.onlyDown, Permission::Down, "--only-down"));
    ICR_TRY(permit(project, arguments.locked, Permission::Locked, "--lock"));
    project.name = std::filesystem::path(arguments.data).stem().string();
    project.notice = "The equations were fitted from a table. Results hold only if the graph is "
                     "right and no common cause is hidden.";
    project.seed = common.seed ? Seed{*common.seed} : project.seed;
    const auto scenario = prepare(project);
    if (!scenario) {
        return failAt(arguments.data, scenario.error());
    }
    report(*fitted, *scenario);
    return serializeProject(project);
}

void declare(const Flags& flags, FitArguments& arguments)
{
    flags.text({"--data", "FILE", "A table with one person to a row", true}, arguments.data);
    flags.text({"--graph", "FILE", "A graph, such as an edge list with from,to", true},
               arguments.graph);
    flags.text({"--outcome", "COLUMN", "The outcome", true}, arguments.outcome);
    flags.text({"--favourable", "VALUE", "Its good value, or a comparison such as '>=10'", true},
               arguments.favourable);
    flags.list({"--lock", "NAME", "Never act on this variable"}, arguments.locked);
    flags.list({"--only-up", "NAME", "Never lower this variable"}, arguments.onlyUp);
    flags.list({"--only-down", "NAME", "Never raise this variable"}, arguments.onlyDown);
}

} // namespace

Command fitCommand()
{
    return makeCommand<FitArguments>(
        "fit", "Fit a project from a table and a causal graph",
        "  icr fit --data datasets/sources/wcgs.csv --graph datasets/sources/wcgs.edges.csv \\\n"
        "      --outcome chd69 --favourable 0 --lock age0 --lock height0 -o heart.icr",
        declare, fitTable);
}

} // namespace icr::cli
