#include "app/flags/ProjectSetup.h"

#include "app/flags/Console.h"
#include "core/base/Text.h"
#include "core/io/project/BuiltInProjects.h"

namespace icr::cli {

Result<Project> setUpProject(const std::string& nameOrPath, const CommonArguments& common,
                             const AdviceArguments& advice)
{
    auto loaded = host().project(nameOrPath);
    ICR_TRY(loaded);
    std::ranges::for_each(loaded->warnings, warn);
    Project& project = loaded->project;
    project.seed = common.seed ? Seed{*common.seed} : project.seed;
    ICR_TRY(applyAdvice(advice, project, common.assume));
    return std::move(project);
}

Result<NodeId> variableNamed(const Project& project, std::string_view name)
{
    std::vector<std::string> names;
    names.reserve(project.variables.size());
    for (const ProjectVariable& variable : project.variables) {
        names.push_back(variable.definition.name);
    }
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        found = std::ranges::find(names, foldName(name), foldName);
    }
    if (found == names.end()) {
        return fail("there is no variable {}; there are {}", quote(name), quoteList(names));
    }
    return nodeAt(static_cast<std::size_t>(found - names.begin()));
}

Result<void> permit(Project& project, const std::vector<std::string>& names, Permission permission,
                    std::string_view flag)
{
    for (const std::string& name : names) {
        const auto node = atPlace(flag, variableNamed(project, name));
        ICR_TRY(node);
        project.variables[indexOf(*node)].rule.change = permission;
    }
    return {};
}

IsName isVariableOf(const Project& project)
{
    return [&project](std::string_view name) {
        return variableNamed(project, name).map([](NodeId) {});
    };
}

} // namespace icr::cli
