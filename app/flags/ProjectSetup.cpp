#include "app/flags/ProjectSetup.h"

#include "app/flags/Console.h"
#include "app/flags/Questions.h"
#include "core/base/Text.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/project/document/Variables.h"

namespace icr::cli {
namespace {

template <class Setting, class Flag>
void overrule(Setting& setting, const std::optional<Flag>& flag)
{
    if (flag) {
        setting = static_cast<Setting>(*flag);
    }
}

/// A computed variable follows its formula whatever its rule says.
Result<void> checkLocksHold(const Project& project, const std::vector<std::string>& locked)
{
    for (const std::string& name : locked) {
        const ProjectVariable& variable = project.variables[indexOf(*variableNamed(project, name))];
        for (const VariableId parent : parentsOf(project, variable)) {
            if (const ProjectVariable& input = *findVariable(project, parent);
                variable.definition.computed && !input.definition.computed &&
                input.rule.change != Permission::Locked) {
                return fail("--lock: {} is computed from {}, so plans would still move it. Lock "
                            "that too, or give --lock to icr fit",
                            quote(variable.definition.name), quote(input.definition.name));
            }
        }
    }
    return {};
}

} // namespace

Result<Project> setUpProject(const std::string& nameOrPath, const CommonArguments& common,
                             const SearchArguments& search)
{
    auto loaded = openProject(nameOrPath);
    ICR_TRY(loaded);
    std::ranges::for_each(loaded->warnings, warn);
    Project& project = loaded->project;
    if (search.preset) {
        const auto preset = findPreset(project, *search.preset);
        if (!preset) {
            return failAt("--preset", preset.error());
        }
        project.search = *preset;
    }
    overrule(project.seed, common.seed);
    overrule(project.search.populationSize, search.population);
    overrule(project.search.generations, search.generations);
    overrule(project.search.crossoverProbability, search.crossover);
    overrule(project.search.mutationProbability, search.mutation);
    overrule(project.search.patience, search.patience);
    overrule(project.maxChanges, search.maxChanges);
    Inquiry inquiry;
    ICR_TRY(applyClassifier(search.classifier, project, inquiry));
    ICR_TRY(settle(inquiry.diagnostics(), common.assume));
    project.localSearch = project.localSearch && !search.noLocalSearch;
    project.provenSteps = project.provenSteps && !search.unprovenSteps;
    ICR_TRY(permit(project, search.locked, Permission::Locked, "--lock"));
    ICR_TRY(checkLocksHold(project, search.locked));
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
        const auto node = variableNamed(project, name);
        if (!node) {
            return failAt(flag, node.error());
        }
        project.variables[indexOf(*node)].rule.change = permission;
    }
    return {};
}

} // namespace icr::cli
