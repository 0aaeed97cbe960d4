#include "core/import/ImportOrder.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/NetworkProject.h"
#include "core/project/editing/TableSteps.h"

namespace icr {
namespace {

Result<Project> withDefaultEquations(Diagram diagram, const std::string& outcome)
{
    const NodeId node = *diagram.find(outcome);
    if (std::ranges::none_of(diagram.nodes(), &DiagramNode::outcome)) {
        diagram.markOutcome(node);
    }
    Project project = projectFromDiagram(diagram);
    const VariableId id = project.variables[indexOf(node)].id;
    return project.outcome == outcome ? project : markOutcome(std::move(project), id);
}

void carryOver(const Project& base, Project& project)
{
    project.credit = base.credit;
    project.title = base.title;
    project.classifier = base.classifier;
    project.provenSteps = base.provenSteps;
    std::ranges::copy_if(
        base.constraints, std::back_inserter(project.constraints), [&](const std::string& text) {
            return std::ranges::none_of(wordsOfFormula(text), [&](const std::string& word) {
                return findVariable(base, word) != nullptr &&
                       findVariable(project, word) == nullptr;
            });
        });
    for (ProjectVariable& variable : project.variables) {
        const ProjectVariable* old = findVariable(base, variable.definition.name);
        const Column* before = old != nullptr ? columnOf(base, *old) : nullptr;
        const Column* now = columnOf(project, variable);
        if (before != nullptr && now != nullptr) {
            variable.label = old->label;
            variable.wording = old->wording;
            if (before->levels != now->levels) {
                variable.wording.phrase.clear();
            }
            if (before->kind == now->kind && before->levels == now->levels) {
                variable.rule = old->rule;
            }
        }
    }
}

/// The project's table came from the base's. Its rows keep their numbers, and unless a column was
/// read anew it keeps the imported table and the steps.
void keepSteps(const Project& base, Project& project)
{
    Table table = *project.table;
    table.fileRows = base.table->fileRows;
    const bool unchanged = std::ranges::all_of(table.columns, [&](const Column& column) {
        return base.table->find(column.name) != nullptr &&
               isSameColumn(column, *base.table->find(column.name));
    });
    if (unchanged) {
        Table source = *base.source;
        std::erase_if(source.columns, [&](const Column& column) {
            return table.find(column.name) == nullptr &&
                   std::ranges::none_of(base.steps, [&](const TableStep& step) {
                       return std::ranges::count(wordsOfStep(step), foldName(column.name),
                                                 foldName) > 0;
                   });
        });
        project.source = std::make_shared<const Table>(std::move(source));
        project.steps = base.steps;
    }
    project.table = std::make_shared<const Table>(std::move(table));
}

Result<void> addSpareColumns(const ImportOrder& order, Project& project,
                             const std::stop_token& stop)
{
    const TextTable& text = order.table->table;
    Table table = project.source ? *project.source : *project.table;
    for (const ColumnChoice& choice : order.spare) {
        auto column = stop.stop_requested()
                          ? failAsCancelled()
                          : typeColumn(text, *text.findColumn(choice.column), choice);
        if (column && findVariable(project, column->name) == nullptr &&
            table.find(column->name) == nullptr) {
            table.columns.push_back(*std::move(column));
        }
    }
    if (auto whole = typeColumn(text, *text.findColumn(project.outcome),
                                {.missing = findVariable(project, project.outcome)->missing});
        whole && whole->kind != ValueKind::Binary &&
        table.find(undividedName(project.outcome)) == nullptr) {
        whole->name = undividedName(project.outcome);
        table.columns.push_back(*std::move(whole));
    }
    if (project.source) {
        project.source = std::make_shared<const Table>(table);
    }
    return applySteps(std::move(table), project.steps).map([&](Table stepped) {
        project.table = std::make_shared<const Table>(std::move(stepped));
    });
}

Result<Project> fitTable(const ImportOrder& order, const FitControl& control)
{
    FitOptions options = order.options;
    for (const ColumnSetting& setting : order.settings) {
        options.columns.push_back(setting.choice);
        options.unconnected.push_back(setting.choice.column);
    }
    auto fitted = fitProject(order.table->table, order.diagram, options, control);
    ICR_TRY(fitted);
    Project project = std::move(fitted->project);
    if (order.base) {
        carryOver(*order.base, project);
    }
    // The measured variables come first, in the order of their columns.
    for (std::size_t at = 0; at < order.settings.size(); ++at) {
        const Permission permission = order.settings[at].permission;
        const bool suits = permission == Permission::Locked ||
                           project.table->columns[at].kind != ValueKind::Unordered;
        const bool isFeature = project.table->columns[at].name != project.outcome;
        project.variables[at].rule.change = suits && isFeature ? permission : Permission::Any;
    }
    if (order.keepsSpare || !order.spare.empty()) {
        ICR_TRY(addSpareColumns(order, project, control.stop));
    }
    if (order.base && order.base->source && project.steps.empty()) {
        keepSteps(*order.base, project);
    }
    return project;
}

} // namespace

Result<Project> makeProject(const ImportOrder& order, const FitControl& control)
{
    const bool isNetwork = order.diagram.tables().size() > 0;
    auto project =
        order.table ? fitTable(order, control)
        : isNetwork ? projectFromNetwork(order.diagram, *order.diagram.find(order.options.outcome),
                                         order.options.favourable)
                    : withDefaultEquations(order.diagram, order.options.outcome);
    ICR_TRY(project);
    project->name = order.name.empty() ? "Imported graph" : order.name;
    if (!order.table && !isNetwork) {
        project->notice = "The equations are defaults, not fitted to any data.";
    }
    return project;
}

std::vector<ColumnSetting> settingsOf(const Project& project)
{
    std::vector<ColumnSetting> settings;
    for (const Column& column : project.table->columns) {
        ColumnSetting& setting =
            settings.emplace_back(ColumnSetting{{column.name, column.kind, column.levels}});
        if (const ProjectVariable* variable = findVariable(project, column.name)) {
            setting.choice.mechanism = variable->mechanism;
            setting.permission = variable->rule.change;
            setting.choice.missing = variable->missing;
        }
    }
    return settings;
}

} // namespace icr
