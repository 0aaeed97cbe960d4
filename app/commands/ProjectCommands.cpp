#include "app/commands/Commands.h"

#include "app/flags/ProjectSetup.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/tables/CsvWriter.h"
#include "core/io/tables/People.h"
#include "core/model/Sampling.h"

namespace icr::cli {
namespace {

struct SampleArguments {
    std::string project;
    std::optional<std::size_t> rows;
};

Result<std::string> listProjects()
{
    CsvWriter csv;
    csv.texts({"name", "features", "rows", "people", "outcome", "description", "credit", "notice"})
        .endRow();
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

} // namespace

Command listCommand()
{
    return {"list", "List the built-in projects", "  icr list", [](const Flags&) {},
            [](const CommonArguments&) -> Result<Output> { return listProjects(); }};
}

Command sampleCommand()
{
    const auto declare = [](const Flags& flags, SampleArguments& arguments) {
        addProject(flags, arguments.project);
        flags.count("--rows", "How many (default: as the project says)", arguments.rows, 0,
                    maxRows);
    };
    return makeCommand<SampleArguments>("sample", "Draw people from a project's model",
                                        "  icr sample 7var-covid --rows 10 -o people.csv", declare,
                                        samplePeople);
}

} // namespace icr::cli
