#include "core/project/fitting/FitProject.h"

#include "core/base/Text.h"
#include "core/data/ColumnTyping.h"
#include "core/data/Dates.h"
#include "core/data/MissingCodes.h"
#include "core/learn/MechanismFit.h"
#include "core/model/Equation.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/fitting/ColumnMatching.h"

#include <fmt/format.h>

namespace icr {
namespace {

/// A variable to be: a column, a node or both.
struct Member {
    std::optional<std::size_t> column;
    std::optional<NodeId> node;
    ColumnChoice choice;
};

Error unmatched(const TextTable& table, const Diagram& diagram, const PerNode<NodeMatch>& matches,
                const std::vector<NodeId>& nodes)
{
    constexpr std::size_t mostListed = 12;
    std::vector<std::string> lacking;
    for (const NodeId node : std::span(nodes).first(std::min(nodes.size(), mostListed))) {
        const auto likely = matches[node].likely;
        lacking.push_back(
            quote(diagram.name(node)) +
            (likely ? fmt::format(" (did you mean {}?)", quote(table.names()[*likely])) : ""));
    }
    if (nodes.size() > mostListed) {
        lacking.push_back(fmt::format("and {} more", nodes.size() - mostListed));
    }
    std::vector<std::string> free;
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        if (std::ranges::count(matches, column, &NodeMatch::column) == 0) {
            free.push_back(table.names()[column]);
        }
    }
    return {fmt::format("the table has no column for the graph's {} {}{}",
                        nodes.size() == 1 ? "node" : "nodes", fmt::join(lacking, ", "),
                        free.empty() ? "" : "; columns without a node: " + quoteList(free))};
}

/// In the table's order, with the unmeasured nodes last.
Result<std::vector<Member>> gatherMembers(const TextTable& table, const Diagram& diagram,
                                          const FitOptions& options)
{
    const auto matches = matchNodes(table, diagram, options.matches);
    ICR_TRY(matches);
    std::vector<Member> members;
    std::vector<NodeId> lacking;
    for (std::size_t at = 0; at < matches->size(); ++at) {
        const DiagramNode& node = diagram.nodes()[at];
        members.push_back({(*matches)[nodeAt(at)].column, nodeAt(at)});
        if (!members.back().column && !node.latent &&
            std::ranges::count(options.matches, node.name, &NodeColumn::node) == 0) {
            lacking.push_back(nodeAt(at));
        }
    }
    if (!lacking.empty()) {
        return fail(unmatched(table, diagram, *matches, lacking));
    }
    for (const std::string& name : options.unconnected) {
        const auto column = columnCalled(table, name);
        ICR_TRY(column);
        if (std::ranges::count(members, *column, &Member::column) == 0) {
            members.push_back({*column});
        }
    }
    if (members.size() > maxVariables) {
        return fail("a project may have at most {} variables, not {}", maxVariables,
                    members.size());
    }
    std::ranges::stable_sort(members, {}, [&](const Member& member) {
        return member.column.value_or(table.columnCount());
    });
    return members;
}

Result<std::size_t> memberCalled(std::string_view name, std::string_view purpose,
                                 const TextTable& table, const std::vector<Member>& members)
{
    const auto column = columnCalled(table, name);
    if (!column) {
        return failAt(purpose, column.error());
    }
    const auto found = std::ranges::find(members, *column, &Member::column);
    if (found == members.end()) {
        return fail("{}: the graph has no node {}", purpose, quote(name));
    }
    return static_cast<std::size_t>(found - members.begin());
}

Result<Table> typeColumns(const TextTable& table, const std::vector<Member>& members,
                          std::size_t outcome, const FitOptions& options, const FitControl& control)
{
    std::vector<Result<Column>> columns(static_cast<std::size_t>(std::ranges::count_if(
        members, [](const Member& member) { return member.column.has_value(); })));
    forEachInParallel(columns.size(), control.threads, [&](std::size_t at) {
        const std::size_t column = *members[at].column;
        columns[at] = control.stop.stop_requested() ? failAsCancelled()
                      : at == outcome
                          ? outcomeColumn(table, column, options.favourable, members[at].choice)
                          : typeColumn(table, column, members[at].choice);
    });
    Table typed;
    for (Result<Column>& column : columns) {
        ICR_TRY(column);
        typed.columns.push_back(*std::move(column));
    }
    return typed;
}

std::vector<GapCount> gapsOf(const Table& table)
{
    std::vector<GapCount> gaps;
    for (const Column& column : table.columns) {
        if (const std::size_t count = gapCount(column)) {
            gaps.push_back({column.name, count});
        }
    }
    return gaps;
}

std::size_t countRowsWithGaps(const Table& table)
{
    std::vector<char> lacking(table.rowCount(), 0);
    for (const Column& column : table.columns) {
        for (std::size_t row = 0; row < lacking.size(); ++row) {
            lacking[row] = lacking[row] != 0 || isGap(column.values[row]) ? 1 : 0;
        }
    }
    return static_cast<std::size_t>(std::ranges::count(lacking, 1));
}

/// The variables, with equations that so far only name their parents.
Project sketchProject(const Diagram& diagram, const std::vector<Member>& members,
                      const Table& typed, const TextTable& text, RuleStyle rules)
{
    Project project;
    const std::vector<std::optional<Point>> positions = canvasPositions(diagram);
    PerNode<std::size_t> places(diagram.nodes().size());
    for (const Member& member : members) {
        const std::size_t at = project.variables.size();
        ProjectVariable& variable = project.variables.emplace_back();
        variable.id = static_cast<VariableId>(at + 1);
        variable.mechanism = member.choice.mechanism;
        variable.definition.name =
            member.column ? typed.columns[at].name : diagram.name(*member.node);
        variable.definition.equation = "normal(0, 1)";
        if (member.column) {
            variable.rule = ruleForColumn(typed.columns[at], rules);
            variable.label = text.declared(*member.column).label;
            variable.missing = member.choice.missing;
            if (!member.choice.kind && readDates(text, *member.column)) {
                variable.rule.change = Permission::Locked;
            }
        }
        if (member.node) {
            places[*member.node] = at;
            variable.position = positions[indexOf(*member.node)];
            variable.latent = !member.column || diagram.nodes()[indexOf(*member.node)].latent;
        }
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        const ProjectVariable& from = project.variables[places[edge.from]];
        ProjectVariable& to = project.variables[places[edge.to]];
        if (edge.type == EdgeType::Directed) {
            to.definition.equation.insert(0, "0*" + quoteName(from.definition.name) + " + ");
        } else {
            project.unresolvedEdges.push_back({from.id, to.id, edge.type});
        }
    }
    return project;
}

} // namespace

Result<Column> typeColumn(const TextTable& table, std::size_t column, const ColumnChoice& choice)
{
    if (!choice.missing.empty()) {
        return typeColumn(withCodesAsGaps(table, column, choice.missing), 0,
                          {choice.column, choice.kind, choice.levels});
    }
    if (!choice.kind && choice.levels.empty()) {
        return typeColumn(table, column);
    }
    const std::string place = "column " + quote(table.names()[column]);
    const ValueKind kind = choice.kind.value_or(ValueKind::Ordered);
    if (!hasLevels(kind)) {
        if (!choice.levels.empty()) {
            return fail("{} is to hold numbers, so it can have no levels", place);
        }
        return readColumnAs(table, column, kind, {});
    }
    std::vector<std::string> levels = choice.levels;
    if (levels.empty()) {
        auto detected = typeColumn(table, column);
        const bool usable = detected && hasLevels(detected->kind);
        levels = usable ? std::move(detected->levels) : distinctLevels(table, column);
    }
    if (levels.size() > maxLevels || (kind == ValueKind::Binary && levels.size() != 2)) {
        return fail("{} has {} different values, but {}", place, levels.size(),
                    kind == ValueKind::Binary
                        ? std::string("a binary column has 2")
                        : fmt::format("a column of categories may have at most {}", maxLevels));
    }
    std::set<std::string> seen;
    for (const std::string& level : levels) {
        if (trim(level).empty() || !seen.insert(foldName(level)).second) {
            return fail("{}: the level {} is empty or given twice", place, quote(level));
        }
    }
    return readColumnAs(table, column, levels.size() == 2 ? ValueKind::Binary : kind, levels);
}

Result<Column> outcomeColumn(const TextTable& table, std::size_t column,
                             std::string_view favourable, const ColumnChoice& choice)
{
    return choice.missing.empty()
               ? outcomeColumn(table, column, favourable)
               : outcomeColumn(withCodesAsGaps(table, column, choice.missing), 0, favourable);
}

Result<FittedProject> fitProject(const TextTable& table, const Diagram& diagram,
                                 const FitOptions& options, const FitControl& control)
{
    auto members = gatherMembers(table, diagram, options);
    ICR_TRY(members);
    const auto outcome = memberCalled(options.outcome, "outcome", table, *members);
    ICR_TRY(outcome);
    for (const ColumnChoice& choice : options.columns) {
        const auto at = memberCalled(choice.column, "column to set", table, *members);
        ICR_TRY(at);
        (*members)[*at].choice = choice;
    }
    auto typed = typeColumns(table, *members, *outcome, options, control);
    ICR_TRY(typed);

    FittedProject result{.project = sketchProject(diagram, *members, *typed, table, options.rules),
                         .rowsWithGaps = countRowsWithGaps(*typed),
                         .gaps = gapsOf(*typed)};
    result.rowsUsed = typed->rowCount() - result.rowsWithGaps;
    if (result.rowsUsed < fewestRowsToFit) {
        return fail("only {} of {} rows have no gap in the graph's columns, and a fit needs {}",
                    result.rowsUsed, typed->rowCount(), fewestRowsToFit);
    }
    Project& project = result.project;
    project.variables[*outcome].rule = {};
    for (const std::string& name : options.locked) {
        const auto at = memberCalled(name, "variable to lock", table, *members);
        ICR_TRY(at);
        project.variables[*at].rule.change = Permission::Locked;
    }
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        if (std::ranges::count(*members, column, &Member::column) == 0) {
            result.unusedColumns.push_back(table.names()[column]);
        }
    }
    std::vector<VariableId> measured;
    for (std::size_t at = 0; at < typed->columns.size(); ++at) {
        measured.push_back(project.variables[at].id);
    }
    project.outcome = typed->columns[*outcome].name;
    project.notice = "The equations were fitted from a table. Results hold only if the graph is "
                     "right and no common cause is hidden.";
    project.classifier.threshold.reset();
    project.provenSteps = options.rules == RuleStyle::Realistic;
    result.warnings = columnWarnings(*typed, project.outcome);
    project.table = std::make_shared<const Table>(*std::move(typed));
    auto fitted = refitVariables(std::move(project), measured, control);
    ICR_TRY(fitted);
    result.project = *std::move(fitted);
    return result;
}

Result<FittedProject> fitProject(const TextTable& table, const CausalGraph& graph,
                                 const FitOptions& options)
{
    return toDiagram(graph).and_then(
        [&](const Diagram& diagram) { return fitProject(table, diagram, options); });
}

std::string describeGaps(const Table& table)
{
    std::vector<std::string> counts;
    for (const GapCount& gaps : gapsOf(table)) {
        counts.push_back(fmt::format("{} in {}", gaps.rows, quote(gaps.column)));
    }
    if (counts.empty()) {
        return {};
    }
    const std::size_t rows = countRowsWithGaps(table);
    return fmt::format("{} of {} rows {} a missing value ({}). Each equation is fitted on the rows "
                       "that have its columns; only complete rows train the classifier and get "
                       "recommendations.",
                       rows, table.rowCount(), rows == 1 ? "has" : "have", fmt::join(counts, ", "));
}

} // namespace icr
