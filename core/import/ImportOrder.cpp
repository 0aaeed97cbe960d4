#include "core/import/ImportOrder.h"

#include "core/base/Inquiry.h"
#include "core/base/Text.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/NetworkProject.h"
#include "core/project/editing/TableSteps.h"
#include "core/project/fitting/ColumnMatching.h"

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
    project.story = base.story;
    project.letter = base.letter;
    project.classifier = base.classifier;
    project.classifier.invariant = true;
    project.provenSteps = base.provenSteps;
    project.accepted = base.accepted;
    project.target = base.target;
    project.aim = base.aim;
    const std::vector<std::string> found = project.constraints;
    std::ranges::copy_if(
        base.constraints, std::back_inserter(project.constraints), [&](const std::string& text) {
            return std::ranges::count(found, text) == 0 &&
                   std::ranges::none_of(wordsOfFormula(text), [&](const std::string& word) {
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
                const Permission chosen = variable.rule.change;
                variable.rule = old->rule;
                variable.rule.change = chosen;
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

Result<FittedProject> fitTable(const ImportOrder& order, Inquiry& inquiry,
                               const FitControl& control)
{
    std::ranges::for_each(order.table->notes, [&](const Diagnostic& note) { inquiry.tell(note); });
    FitOptions options = order.options;
    if (order.base && order.base->table->rowCount() == order.table->table.rowCount()) {
        options.designOf = order.base->table;
    }
    auto fitted = fitProject(order.table->table, order.diagram, options, inquiry, control);
    if (fitted && order.base) {
        carryOver(*order.base, fitted->project);
        if (order.base->source && fitted->project.steps.empty()) {
            keepSteps(*order.base, fitted->project);
        }
        if (!fitted->project.ids &&
            fitted->project.table->fileRows == order.base->table->fileRows) {
            fitted->project.ids = order.base->ids;
        }
        if (horizonInWords(fitted->project.steps).empty()) {
            fitted->project.notice += noticeOfHorizon(order.base->steps);
        }
    }
    return fitted;
}

/// An arrow that the base has too keeps its origin.
void noteOrigins(const ImportOrder& order, Project& project)
{
    project.fileChecksum = order.base    ? order.base->fileChecksum
                           : order.table ? order.table->checksum
                                         : "";
    for (ProjectVariable& effect : project.variables) {
        const ProjectVariable* old =
            order.base ? findVariable(*order.base, effect.definition.name) : nullptr;
        for (const VariableId cause : parentsOf(project, effect)) {
            const std::string& name = findVariable(project, cause)->definition.name;
            const ProjectVariable* oldCause =
                old != nullptr ? findVariable(*order.base, name) : nullptr;
            if (oldCause == nullptr ||
                std::ranges::count(parentsOf(*order.base, *old), oldCause->id) == 0) {
                effect.origins[cause] = ArrowOrigin::Imported;
            } else if (old->origins.contains(oldCause->id)) {
                effect.origins[cause] = old->origins.at(oldCause->id);
            }
        }
    }
}

Result<FittedProject> takeGraphAlone(const ImportOrder& order)
{
    const auto outcome = nodeCalled(order.diagram, order.options.outcome);
    ICR_TRY(outcome);
    const bool isNetwork = order.diagram.tables().size() > 0;
    auto project = isNetwork ? projectFromNetwork(order.diagram, *outcome, order.options.favourable)
                             : withDefaultEquations(order.diagram, order.diagram.name(*outcome));
    ICR_TRY(project);
    if (!isNetwork) {
        project->notice = "The equations are defaults, not fitted to any data.";
    }
    return FittedProject{*std::move(project)};
}

} // namespace

Result<FittedProject> makeProject(const ImportOrder& order, Inquiry& inquiry,
                                  const FitControl& control)
{
    auto made = order.table ? fitTable(order, inquiry, control) : takeGraphAlone(order);
    if (made) {
        noteOrigins(order, made->project);
        made->project.name = order.name.empty() ? "Imported graph" : order.name;
    }
    return made;
}

std::vector<ColumnChoice> choicesOf(const Project& project)
{
    std::vector<ColumnChoice> choices;
    for (const Column& column : project.table->columns) {
        ColumnChoice& choice =
            choices.emplace_back(ColumnChoice{column.name, column.kind, column.levels});
        if (const ProjectVariable* variable = findVariable(project, column.name)) {
            choice.mechanism = variable->mechanism;
            choice.permission = variable->rule.change;
        }
    }
    return choices;
}

} // namespace icr
