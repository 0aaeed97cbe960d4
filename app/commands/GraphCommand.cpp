#include "app/commands/Commands.h"

#include "app/flags/Console.h"
#include "app/flags/GraphFlags.h"
#include "app/flags/ProjectSetup.h"
#include "core/io/graphs/GraphWriter.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/project/editing/DiagramProject.h"

namespace icr::cli {
namespace {

struct GraphArguments {
    std::string file;
    GraphFormat to = GraphFormat::Edges;
    GraphFileArguments reading;
};

Result<std::string> convertGraph(const GraphArguments& arguments, const CommonArguments& common)
{
    auto imported =
        host().isProject(arguments.file)
            ? setUpProject(arguments.file, common)
                  .and_then(diagramOf)
                  .map([](const Diagram& diagram) { return ImportedGraph{diagram}; })
            : readSettledGraph(arguments.file, arguments.reading.options(), common.assume);
    ICR_TRY(imported);
    auto exported = atPlace(arguments.file, exportGraph(imported->diagram, arguments.to));
    ICR_TRY(exported);
    std::ranges::for_each(imported->warnings, warn);
    for (const std::string& obstacle : obstacles(imported->diagram)) {
        warn(fmt::format("{}: {}", arguments.file, obstacle));
    }
    std::ranges::for_each(exported->warnings, warn);
    return std::move(exported->text);
}

void declareGraph(const Flags& flags, GraphArguments& arguments)
{
    flags.text({"file", "FILE", "A graph in any format, or a project", true}, arguments.file);
    addOutputFormat(flags, arguments.to);
    addGraphFile(flags, arguments.reading);
}

} // namespace

Command graphCommand()
{
    return makeCommand<GraphArguments>("graph", "Check a graph file, or convert it",
                                       "  icr graph datasets/sources/wcgs.edges.csv --to dagitty\n"
                                       "  icr graph 7var-covid --to dot -o covid.dot",
                                       declareGraph, convertGraph);
}

} // namespace icr::cli
