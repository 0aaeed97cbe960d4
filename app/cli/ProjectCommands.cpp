#include "app/cli/Commands.h"

#include "app/cli/Console.h"
#include "app/cli/ProjectSetup.h"
#include "core/base/Text.h"
#include "core/io/BuiltInProjects.h"
#include "core/io/CsvWriter.h"
#include "core/io/GraphReader.h"
#include "core/io/People.h"
#include "core/io/TableReader.h"
#include "core/model/Sampling.h"
#include "core/project/FitProject.h"

namespace icr::cli {
namespace {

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

} // namespace

Result<std::string> listProjects()
{
    CsvWriter csv;
    for (const char* name :
         {"name", "features", "rows", "people", "outcome", "description", "credit", "notice"}) {
        csv.text(name);
    }
    csv.endRow();
    for (const BuiltInProject& builtIn : builtInProjects()) {
        const auto loaded = parseProject(builtIn.bytes);
        ICR_TRY(loaded);
        const Project& project = loaded->project;
        csv.text(builtIn.name)
            .number(static_cast<double>(project.variables.size() - 1))
            .number(static_cast<double>(project.table ? project.table->rowCount() : project.rows))
            .text(project.table ? "real" : "sampled")
            .text(project.outcome)
            .text(project.description)
            .text(project.credit)
            .text(project.notice)
            .endRow();
    }
    return csv.str();
}

Result<std::string> samplePeople(const SampleArguments& arguments, const CommonArguments& common)
{
    const auto project = setUpProject(arguments.project, common);
    ICR_TRY(project);
    auto csv = buildModel(*project).and_then([&](const Model& model) -> Result<std::string> {
        ICR_TRY(validateSettings(*project, model));
        const auto people =
            sample(model, arguments.rows.value_or(project->rows), sampleSeedOf(*project));
        ICR_TRY(people);
        return peopleAsCsv(model, *people);
    });
    return csv ? std::move(csv) : failAt(arguments.project, csv.error());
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

} // namespace icr::cli
