#include "core/project/fitting/Rewiring.h"

#include "core/base/Text.h"
#include "core/model/Sampling.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/OutdatedFits.h"
#include "core/project/editing/Trends.h"
#include "core/project/fitting/FitProject.h"

namespace icr {

namespace {

constexpr std::size_t rowsToRewireOn = 5000;
constexpr std::uint64_t rewiringStream = 0x4e31;

Result<std::vector<VariableId>> variablesOfNodes(const Project& project, const Diagram& graph)
{
    std::vector<VariableId> ids;
    for (const DiagramNode& node : graph.nodes()) {
        const ProjectVariable* same = findVariable(project, node.name);
        for (const ProjectVariable& variable : project.variables) {
            same = same == nullptr && foldName(variable.definition.name) == foldName(node.name)
                       ? &variable
                       : same;
        }
        if (same == nullptr) {
            return fail("the project has no variable {}", quote(node.name));
        }
        ids.push_back(same->id);
    }
    return ids;
}

} // namespace

Result<Project> withTable(Project project, const std::stop_token& stop)
{
    if (project.table) {
        return project;
    }
    const auto model = buildModel(project);
    ICR_TRY(model);
    const auto people = sample(*model, rowsToRewireOn, derive(project.seed, rewiringStream), stop);
    ICR_TRY(people);
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    Table table;
    for (const NodeId node : model->graph().nodes()) {
        Column& column = table.columns.emplace_back(
            Column{model->name(node), model->kind(node), model->levels(node)});
        for (const Values& person : *people) {
            column.values.push_back(person[node]);
        }
        project.variables[indexOf(node)].latent = false;
        project.variables[indexOf(node)].fitted = false;
    }
    project.table = std::make_shared<const Table>(std::move(table));
    return project;
}

Result<Project> rewire(const Project& project, const NewCauses& causes, const std::stop_token& stop)
{
    auto changed = withTable(project, stop);
    ICR_TRY(changed);
    std::vector<VariableId> ids;
    for (const auto& [id, parents] : causes) {
        VariableDefinition& definition = findVariable(*changed, id)->definition;
        definition.equation.clear();
        for (const VariableId parent : parents) {
            definition.newParents.push_back(findVariable(project, parent)->definition.name);
        }
        ids.push_back(id);
    }
    changed =
        refitVariables(*std::move(changed), ids, FitControl{Threads::One, stop}, Pooling::AsBefore)
            .map(withoutStaleTrends);
    if (!changed || project.table) {
        return changed;
    }
    for (ProjectVariable& variable : changed->variables) {
        variable.latent = findVariable(project, variable.id)->latent;
    }
    return dropTable(*std::move(changed));
}

Result<Project> rewireTo(const Project& project, const Diagram& graph, const std::stop_token& stop)
{
    ICR_TRY(toCausalGraph(graph));
    const auto ids = variablesOfNodes(project, graph);
    ICR_TRY(ids);
    NewCauses causes;
    for (const DiagramEdge& edge : graph.edges()) {
        causes[(*ids)[indexOf(edge.to)]].insert((*ids)[indexOf(edge.from)]);
    }
    for (const ProjectVariable& variable : project.variables) {
        const std::vector<VariableId> now = parentsOf(project, variable);
        std::set<VariableId>& wanted = causes[variable.id];
        for (const VariableId parent : now) {
            const ProjectVariable& cause = *findVariable(project, parent);
            if (cause.latent || (!cause.definition.category.empty() &&
                                 cause.definition.category == variable.definition.category)) {
                wanted.insert(parent);
            }
        }
        if (variable.definition.computed || variable.latent ||
            wanted == std::set(now.begin(), now.end())) {
            causes.erase(variable.id);
        }
    }
    auto rewired = rewire(project, causes, stop);
    ICR_TRY(rewired.and_then(buildModel));
    return rewired;
}

Result<Project> refitOutdated(const Project& before, Project after, const std::stop_token& stop)
{
    const std::vector<VariableId> outdated = outdatedFits(before, after);
    return refitVariables(std::move(after), outdated, {.stop = stop});
}

} // namespace icr
