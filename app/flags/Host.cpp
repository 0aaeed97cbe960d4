#include "app/flags/Host.h"

#include "core/base/Paths.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"

namespace icr::cli {
namespace {

thread_local Host* otherHost = nullptr;

} // namespace

Host& host()
{
    static Host terminal;
    return otherHost != nullptr ? *otherHost : terminal;
}

void withHost(Host& other, const std::function<void()>& command)
{
    const std::unique_ptr<Host, void (*)(Host*)> scope(otherHost = &other,
                                                       [](Host*) { otherHost = nullptr; });
    command();
}

bool Host::isProject(const std::string& name)
{
    std::error_code ignored;
    return name.ends_with(".icr") ||
           (!std::filesystem::exists(pathOfText(name), ignored) &&
            std::ranges::count(builtInProjects(), name, &BuiltInProject::name) > 0);
}

Result<LoadedProject> Host::project(const std::string& name)
{
    return openProject(name);
}

Result<LoadedWork> Host::work(const std::string& name)
{
    return openWork(name);
}

Result<ImportedTable> Host::table(const std::string& name, const TableOptions& options)
{
    return importTableFile(pathOfText(name), options);
}

Result<ImportedGraph> Host::graph(const std::string& name, const GraphOptions& options,
                                  Inquiry& inquiry)
{
    return readGraph(pathOfText(name), options, inquiry);
}

Result<std::shared_ptr<const ModelFile>> Host::model(const std::string& name,
                                                     const Project* /*project*/)
{
    return readModelFile(pathOfText(name));
}

Result<void> Host::checkActions(const std::string& name)
{
    return readFile(pathOfText(name)).map([](const std::string&) {});
}

Result<TextTable> Host::actions(const std::string& name, const StudyResults& /*results*/)
{
    return readTable(pathOfText(name), {.padsShortRows = true});
}

Result<Scenario> Host::prepared(const Project& project, Threads threads)
{
    return prepare(project, stop(), threads);
}

Safeguards Host::safeguardsOf(const Project& project, const Scenario& scenario,
                              std::optional<std::size_t> draws, Threads threads)
{
    return makeSafeguards(project, scenario, draws, {threads, stop()});
}

} // namespace icr::cli
