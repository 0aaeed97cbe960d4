#include "core/project/FitProject.h"

#include "core/base/Text.h"
#include "core/data/ColumnTyping.h"
#include "core/learn/MechanismFit.h"

#include <cassert>

namespace icr {
namespace {

constexpr std::size_t fewestRows = 10;

Result<std::size_t> columnCalled(const TextTable& table, std::string_view name)
{
    if (const auto column = table.findColumn(name)) {
        return *column;
    }
    const auto likely = closestName(name, table.names());
    return fail("the table has no column {}; {}", quote(name),
                likely ? fmt::format("did you mean {}?", quote(*likely))
                       : "it has " + quoteList(table.names()));
}

/// The column of each node.
Result<std::vector<std::size_t>> matchColumns(const TextTable& table, const CausalGraph& graph)
{
    std::vector<std::size_t> columns;
    for (const NodeId node : graph.nodes()) {
        const auto column = columnCalled(table, graph.name(node));
        if (!column) {
            return failAt("graph node " + quote(graph.name(node)), column.error());
        }
        if (std::ranges::count(columns, *column) > 0) {
            return fail("two nodes of the graph stand for the column {}",
                        quote(table.names()[*column]));
        }
        columns.push_back(*column);
    }
    return columns;
}

Result<NodeId> nodeCalled(std::string_view name, std::string_view purpose, const TextTable& table,
                          const std::vector<std::size_t>& columns)
{
    const auto column = columnCalled(table, name);
    if (!column) {
        return failAt(purpose, column.error());
    }
    const auto found = std::ranges::find(columns, *column);
    if (found == columns.end()) {
        return fail("{}: the graph has no node {}", purpose, quote(name));
    }
    return nodeAt(static_cast<std::size_t>(found - columns.begin()));
}

Table completeRows(const Table& table, FittedProject& report)
{
    std::vector<bool> complete(table.rowCount(), true);
    for (const Column& column : table.columns) {
        GapCount gaps{column.name};
        for (std::size_t row = 0; row < complete.size(); ++row) {
            if (isGap(column.values[row])) {
                complete[row] = false;
                ++gaps.rows;
            }
        }
        if (gaps.rows > 0) {
            report.gaps.push_back(gaps);
        }
    }
    Table kept;
    for (const Column& column : table.columns) {
        Column& copy = kept.columns.emplace_back(Column{column.name, column.kind, column.levels});
        for (std::size_t row = 0; row < complete.size(); ++row) {
            if (complete[row]) {
                copy.values.push_back(column.values[row]);
            }
        }
    }
    report.rowsUsed = kept.rowCount();
    report.rowsWithGaps = table.rowCount() - kept.rowCount();
    return kept;
}

Result<ProjectVariable> fitVariable(NodeId node, const CausalGraph& graph, const Table& complete)
{
    // In the table's order, so that the order of the edge list changes nothing.
    std::vector<NodeId> causes = graph.parents(node);
    std::ranges::sort(causes);
    std::vector<const Column*> parents;
    parents.reserve(causes.size());
    for (const NodeId cause : causes) {
        parents.push_back(&complete.columns[indexOf(cause)]);
    }
    const Column& column = complete.columns[indexOf(node)];
    auto definition = fitMechanism(column, parents);
    ICR_TRY(definition);
    return ProjectVariable{.id = static_cast<VariableId>(indexOf(node) + 1),
                           .definition = *std::move(definition),
                           .rule = defaultRule(column.kind, summarize(column.values)),
                           .fitted = true};
}

/// The same graph, with the nodes in the order of their columns, which are sorted to match.
CausalGraph inTableOrder(const CausalGraph& graph, std::vector<std::size_t>& columns)
{
    std::vector<NodeId> nodes = graph.nodes();
    std::ranges::sort(nodes, {}, [&](NodeId node) { return columns[indexOf(node)]; });
    std::ranges::sort(columns);
    CausalGraph sorted;
    PerNode<NodeId> moved(graph.size());
    for (const NodeId node : nodes) {
        moved[node] = sorted.addNode(graph.name(node)).value();
    }
    for (const Edge edge : graph.edges()) {
        [[maybe_unused]] const auto added = sorted.addEdge({moved[edge.cause], moved[edge.effect]});
        assert(added);
    }
    return sorted;
}

} // namespace

Result<FittedProject> fitProject(const TextTable& table, const CausalGraph& givenGraph,
                                 const FitOptions& options)
{
    auto columns = matchColumns(table, givenGraph);
    ICR_TRY(columns);
    const CausalGraph graph = inTableOrder(givenGraph, *columns);
    const auto outcome = nodeCalled(options.outcome, "outcome", table, *columns);
    ICR_TRY(outcome);

    Table typed;
    for (const NodeId node : graph.nodes()) {
        const std::size_t index = (*columns)[indexOf(node)];
        auto column = node == *outcome ? outcomeColumn(table, index, options.favourable)
                                       : typeColumn(table, index);
        ICR_TRY(column);
        typed.columns.push_back(*std::move(column));
    }
    FittedProject result;
    const Table complete = completeRows(typed, result);
    if (result.rowsUsed < fewestRows) {
        return fail("only {} of {} rows have no gap in the graph's columns, and a fit needs {}",
                    result.rowsUsed, typed.rowCount(), fewestRows);
    }

    Project& project = result.project;
    for (const NodeId node : graph.nodes()) {
        auto variable = fitVariable(node, graph, complete);
        ICR_TRY(variable);
        project.variables.push_back(*std::move(variable));
    }
    project.variables[indexOf(*outcome)].rule = {};
    for (const std::string& name : options.locked) {
        const auto node = nodeCalled(name, "variable to lock", table, *columns);
        ICR_TRY(node);
        project.variables[indexOf(*node)].rule.change = Permission::Locked;
    }
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        if (std::ranges::count(*columns, column) == 0) {
            result.unusedColumns.push_back(table.names()[column]);
        }
    }
    project.outcome = typed.columns[indexOf(*outcome)].name;
    project.classifier.threshold.reset();
    project.table = std::make_shared<const Table>(std::move(typed));
    return result;
}

} // namespace icr
