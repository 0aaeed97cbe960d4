#include "core/project/document/ModelColumns.h"

#include "core/base/Text.h"
#include "core/fit/FitRows.h"
#include "core/project/document/GapFilling.h"
#include "core/project/document/Variables.h"

namespace icr {

Result<PerNode<const Column*>> columnsOf(const Project& project, const Model& model)
{
    if (!project.table) {
        return fail("the project has no table");
    }
    PerNode<const Column*> columns;
    for (const NodeId node : model.graph().nodes()) {
        columns.append(project.table->find(model.name(node)));
        if (columns[node] == nullptr && !model.isHidden(node)) {
            return fail("the table has no column for the variable {}", quote(model.name(node)));
        }
    }
    return columns;
}

std::vector<const Column*> parentColumns(const PerNode<const Column*>& columns, const Model& model,
                                         NodeId node)
{
    std::vector<NodeId> parents = model.graph().parents(node);
    std::ranges::sort(parents);
    std::vector<const Column*> result(parents.size());
    std::ranges::transform(parents, result.begin(), [&](NodeId parent) { return columns[parent]; });
    std::erase(result, nullptr);
    return result;
}

MechanismOptions fitOptionsOf(const Project& project, const Model& model, NodeId node,
                              const std::stop_token& stop)
{
    const ProjectVariable& variable = project.variables[indexOf(node)];
    MechanismOptions options{.choice = variable.mechanism,
                             .domain = model.domain(node),
                             .stop = stop,
                             .weighting = project.table ? project.table->weighting : Weighting(),
                             .pooled = pooledNamesOf(project, variable),
                             .fills = gapFillsOf(project, Threads::One, stop)};
    std::vector<NodeId> parents = model.graph().parents(node);
    std::ranges::sort(parents);
    for (const NodeId parent : parents) {
        if (const ProjectVariable& cause = project.variables[indexOf(parent)];
            columnOf(project, cause) != nullptr) {
            options.trends.push_back(trendOf(variable, cause.id));
        }
    }
    return options;
}

std::vector<const Column*> columnsOfEquation(const PerNode<const Column*>& columns,
                                             const Model& model, NodeId node)
{
    std::vector<const Column*> needed = parentColumns(columns, model, node);
    needed.push_back(columns[node]);
    return needed;
}

std::vector<std::size_t> rowsOfEquation(const PerNode<const Column*>& columns, const Model& model,
                                        NodeId node, std::size_t most, const Weighting& weighting)
{
    const std::vector<const Column*> needed = columnsOfEquation(columns, model, node);
    return typicalRows(most, usableRows(needed), needed, weighting);
}

std::vector<std::size_t> completeRows(std::span<const Column* const> columns, std::size_t most)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < columns.front()->values.size(); ++row) {
        if (std::ranges::none_of(
                columns, [&](const Column* column) { return isGap(column->values[row]); })) {
            rows.push_back(row);
        }
    }
    return atMost(most, std::move(rows));
}

} // namespace icr
