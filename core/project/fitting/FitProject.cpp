#include "core/project/fitting/FitProject.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/GapFills.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/editing/TableSteps.h"
#include "core/project/fitting/ColumnLinks.h"
#include "core/project/fitting/ColumnMatching.h"
#include "core/project/fitting/SourceTable.h"
#include "core/project/fitting/TableGaps.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
    const auto column = atPlace(purpose, columnCalled(table, name));
    ICR_TRY(column);
    const auto found = std::ranges::find(members, *column, &Member::column);
    if (found == members.end()) {
        return fail("{}: the graph has no node {}", purpose, quote(name));
    }
    return static_cast<std::size_t>(found - members.begin());
}

/// A choice may also be about a column that only a step reads.
Result<void> takeChoices(std::vector<Member>& members, const TextTable& header,
                         const FitOptions& options)
{
    for (const ColumnChoice& choice : options.columns) {
        const auto at = memberCalled(choice.column, "column to set", header, members);
        if (at) {
            members[*at].choice = choice;
        } else if (std::ranges::none_of(options.steps, [&](const TableStep& step) {
                       return std::ranges::count(wordsOfStep(step), foldName(choice.column),
                                                 foldName) > 0;
                   })) {
            return fail(at.error());
        }
    }
    for (const std::string& name : options.locked) {
        const auto at = memberCalled(name, "variable to lock", header, members);
        ICR_TRY(at);
        members[*at].choice.permission = Permission::Locked;
    }
    for (const std::string& name : options.unlinked) {
        ICR_TRY(memberCalled(name, "column to unlink", header, members));
    }
    return {};
}

/// What the user has said, or else a lock for what nobody can change.
Permission permissionOf(const Member& member, const Column& column, std::string_view label,
                        const SteppedTable& read)
{
    const bool isFixed = read.dates.contains(column.name) || looksUnchangeable(column, label) ||
                         read.followUps.contains(column.name);
    const Permission permission =
        member.choice.permission.value_or(isFixed ? Permission::Locked : Permission::Any);
    return permission == Permission::Locked || column.kind != ValueKind::Unordered
               ? permission
               : Permission::Any;
}

/// Gives each measured variable its rule, its unit and the answers that it was read by.
void describeVariables(Project& project, const std::vector<Member>& members,
                       const SteppedTable& read, RuleStyle rules, Inquiry& inquiry)
{
    for (std::size_t at = 0; at < members.size(); ++at) {
        ProjectVariable& variable = project.variables[at];
        const std::string& name = variable.definition.name;
        if (!members[at].column) {
            continue;
        }
        keepAnswers(variable, inquiry);
        if (name == project.outcome) {
            continue;
        }
        const Column& column = *read.table->find(name);
        if (std::ranges::count(variable.answers, Choice::GapsDoNotApply, &Answer::choice) > 0 &&
            std::ranges::any_of(column.values, isGap)) {
            variable.definition.notApplicable = notApplicableCodeOf(column);
        }
        variable.wording.unit = read.units.contains(name) ? read.units.at(name) : "";
        variable.rule = ruleForColumn(column, rules, read.table->weighting);
        variable.rule.change = permissionOf(members[at], column, variable.label, read);
        if (variable.rule.change == Permission::Locked && !members[at].choice.permission) {
            inquiry.tell({.code = DiagnosticCode::Locked, .variables = {name}});
        }
    }
}

/// The variables, with their parents but no equations yet.
Project sketchProject(const Diagram& diagram, const std::vector<Member>& members,
                      const TextTable& text, const TextTable& header)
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
            member.column ? header.names()[*member.column] : diagram.name(*member.node);
        variable.definition.equation = "normal(0, 1)";
        const bool inFile = member.column && *member.column < text.columnCount();
        if (inFile &&
            foldName(text.declared(*member.column).label) != foldName(variable.definition.name)) {
            variable.label = text.declared(*member.column).label;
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
            to.definition.newParents.push_back(from.definition.name);
        } else {
            project.unresolvedEdges.push_back({from.id, to.id, edge.type});
        }
    }
    return project;
}

/// The follow-up time is part of the outcome, and so no cause of anything.
void dropFollowUp(FittedProject& result)
{
    Project& project = result.project;
    for (const TableStep& step : project.steps) {
        const auto* horizon = std::get_if<SetHorizon>(&step);
        const ProjectVariable* time =
            horizon != nullptr ? findVariable(project, horizon->column) : nullptr;
        if (time == nullptr) {
            continue;
        }
        const VariableId id = time->id;
        std::erase_if(project.variables, [&](const ProjectVariable& own) { return own.id == id; });
        std::erase_if(project.unresolvedEdges,
                      [&](const UnresolvedEdge& edge) { return edge.from == id || edge.to == id; });
        for (ProjectVariable& variable : project.variables) {
            std::erase(variable.definition.newParents, horizon->column);
        }
        result.notes.push_back(fmt::format(
            "{} is the follow-up time, so it is left out of the graph.", quote(horizon->column)));
    }
}

/// Null if no column is named.
Result<std::shared_ptr<const std::vector<std::string>>> idsIn(const TextTable& table,
                                                              const std::string& name)
{
    if (name.empty()) {
        return nullptr;
    }
    const auto column = atPlace("ids", columnCalled(table, name));
    ICR_TRY(column);
    std::vector<std::string> ids(table.rowCount());
    for (std::size_t row = 0; row < ids.size(); ++row) {
        ids[row] = trim(table.cell(row, *column));
    }
    return std::make_shared<const std::vector<std::string>>(std::move(ids));
}

/// From a project with its table, whose variables have only their parents.
Result<FittedProject> finishFit(FittedProject result, const FitOptions& options,
                                const FitControl& control)
{
    Project& project = result.project;
    const Table used = columnsInUse(project);
    result.rowsWithGaps = countRowsWithGaps(project);
    ICR_TRY(checkFittable(project));
    result.warnings = columnWarnings(used, project.outcome, answersOf(project));
    for (ColumnWarning& warning : result.warnings) {
        warning.column = static_cast<std::size_t>(
            project.table->find(used.columns[warning.column].name) - project.table->columns.data());
    }
    project.notice = fittedNotice;
    project.classifier.threshold.reset();
    project.classifier.invariant = true;
    project.provenSteps = project.staysInData = options.rules == RuleStyle::Realistic;

    for (const TableStep& step : project.steps) {
        const auto* added = std::get_if<AddColumn>(&step);
        if (added != nullptr &&
            std::ranges::count(options.unlinked, foldName(added->column), foldName) == 0 &&
            computeBy(project, *added)) {
            result.notes.push_back(
                fmt::format("{} is only ever computed by its formula.", quote(added->column)));
        }
    }
    if (options.rules == RuleStyle::Realistic) {
        std::ranges::move(linkColumns(project, options.unlinked), std::back_inserter(result.notes));
    }
    std::vector<VariableId> measured;
    for (ProjectVariable& variable : project.variables) {
        VariableDefinition& definition = variable.definition;
        const auto isPermitted = [&](const ColumnChoice& own) {
            return own.permission && foldName(own.column) == foldName(definition.name);
        };
        if (options.locksOthers && !definition.computed && definition.name != project.outcome &&
            std::ranges::none_of(options.columns, isPermitted)) {
            variable.rule.change = Permission::Locked;
        }
        if (columnOf(project, variable) == nullptr) {
            definition.equation = toString(withoutEffect(Expression::call("normal", {0, 1}),
                                                         std::exchange(definition.newParents, {})));
        } else if (!definition.computed) {
            measured.push_back(variable.id);
        }
    }
    return refitVariables(std::move(project), measured, control).map([&](Project fitted) {
        result.project = std::move(fitted);
        return std::move(result);
    });
}

} // namespace

void keepAnswers(ProjectVariable& variable, const Inquiry& inquiry)
{
    variable.answers = inquiry.takenFor(variable.definition.name);
    std::ranges::for_each(variable.answers, [](Answer& answer) { answer.column.clear(); });
}

Result<FittedProject> fitProject(const TextTable& table, const Diagram& diagram,
                                 const FitOptions& options, const FitControl& control)
{
    Inquiry inquiry;
    return fitProject(table, diagram, options, inquiry, control);
}

Result<FittedProject> fitProject(const TextTable& table, const Diagram& diagram,
                                 const FitOptions& options, Inquiry& inquiry,
                                 const FitControl& control)
{
    const TextTable header = headerAfter(table, options.steps);
    auto members = gatherMembers(header, diagram, options);
    ICR_TRY(members);
    const auto outcome = memberCalled(options.outcome, "outcome", header, *members);
    ICR_TRY(outcome);
    if (*(*members)[*outcome].column >= table.columnCount()) {
        return fail("outcome: {} is added by a formula, and must be a column of the file",
                    quote(options.outcome));
    }
    ICR_TRY(takeChoices(*members, header, options));
    const auto ids = idsIn(table, options.idColumn);
    ICR_TRY(ids);
    std::vector<std::size_t> columns;
    for (const Member& member : *members) {
        if (member.column && *member.column < table.columnCount()) {
            columns.push_back(*member.column);
        }
    }
    std::ranges::for_each(options.answers, [&](const Answer& answer) { inquiry.give(answer); });
    const auto read = readSource(table, columns, options, inquiry, control);
    ICR_TRY(read);
    ICR_TRY(options.assume ? Result<void>() : checkAnswered(inquiry.diagnostics()));

    FittedProject result{.project = sketchProject(diagram, *members, table, header),
                         .notes = read->notes};
    Project& project = result.project;
    project.ids = *ids;
    project.table = read->table;
    project.source = read->source;
    project.steps = read->steps;
    project.outcome = project.variables[*outcome].definition.name;
    describeVariables(project, *members, *read, options.rules, inquiry);
    dropFollowUp(result);
    std::ranges::copy_if(table.names(), std::back_inserter(result.unusedColumns),
                         [&](const std::string& name) {
                             return project.table->find(name) == nullptr &&
                                    (!project.ids || foldName(name) != foldName(options.idColumn));
                         });
    return finishFit(std::move(result), options, control);
}

} // namespace icr
