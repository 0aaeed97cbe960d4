#include "core/project/editing/RivalGraphs.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/project/editing/Trends.h"

#include <set>

namespace icr {

namespace {

Result<std::string> freeGraphName(const Project& project, std::string_view wanted)
{
    const std::string name(trim(wanted));
    if (name.empty()) {
        return fail("a graph needs a name");
    }
    if (name == nameOfOwnGraph(project) || std::ranges::count(rivalNames(project), name) > 0) {
        return fail("there already is a graph {}", quote(name));
    }
    return name;
}

std::set<std::string> causesIn(std::string_view equation)
{
    const std::vector<std::string> names = namesIn(equation);
    return {names.begin(), names.end()};
}

} // namespace

std::vector<std::string> rivalNames(const Project& project)
{
    std::set<std::string> names;
    for (const ProjectVariable& variable : project.variables) {
        for (const auto& [name, equation] : variable.rivals) {
            names.insert(name);
        }
    }
    return {names.begin(), names.end()};
}

std::string nameOfOwnGraph(const Project& project)
{
    std::string name = project.graphName.empty() ? "main" : project.graphName;
    for (const std::vector<std::string> taken = rivalNames(project);
         std::ranges::count(taken, name) > 0;) {
        name += '\'';
    }
    return name;
}

Result<Project> keepRival(Project project, std::string_view name, const Project& other)
{
    const auto free = freeGraphName(project, name);
    ICR_TRY(free);
    for (ProjectVariable& variable : project.variables) {
        if (const auto same = std::ranges::find(other.variables, variable.id, &ProjectVariable::id);
            same != other.variables.end()) {
            variable.rivals[*free] = {same->definition.equation, same->fitted};
        }
    }
    return project;
}

Project removeRival(Project project, const std::string& name)
{
    for (ProjectVariable& variable : project.variables) {
        variable.rivals.erase(name);
    }
    return project;
}

Result<Project> renameGraph(Project project, const std::string& from, std::string_view to)
{
    if (from == trim(to)) {
        return project;
    }
    const auto free = freeGraphName(project, to);
    ICR_TRY(free);
    if (from == nameOfOwnGraph(project)) {
        project.graphName = *free;
    }
    for (ProjectVariable& variable : project.variables) {
        if (auto entry = variable.rivals.extract(from)) {
            variable.rivals[*free] = std::move(entry.mapped());
        }
    }
    return project;
}

Result<Project> switchToRival(Project project, const std::string& name)
{
    if (std::ranges::count(rivalNames(project), name) == 0) {
        return fail("the project keeps no graph {}", quote(name));
    }
    const std::string left = nameOfOwnGraph(project);
    for (ProjectVariable& variable : project.variables) {
        const RivalEquation own{variable.definition.equation, variable.fitted};
        const auto entry = variable.rivals.extract(name);
        variable.rivals[left] = own;
        // The fit in use is the newer one.
        if (entry && !(own.fitted && entry.mapped().fitted &&
                       causesIn(own.text) == causesIn(entry.mapped().text))) {
            variable.definition.equation = entry.mapped().text;
            variable.fitted = entry.mapped().fitted && project.table;
        }
    }
    project.graphName = name;
    return withoutStaleTrends(std::move(project));
}

} // namespace icr
