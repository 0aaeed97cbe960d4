#include "core/project/editing/Editing.h"

#include "core/base/Text.h"
#include "core/classifier/external/ExternalClassifier.h"
#include "core/expression/EquationEditing.h"
#include "core/fit/MechanismFit.h"
#include "core/project/editing/DefaultEquations.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/editing/TableSteps.h"
#include "core/project/editing/Trends.h"

namespace icr {
namespace {

Result<void> checkName(const Project& project, std::string_view name)
{
    if (name.empty()) {
        return fail("a variable needs a name");
    }
    if (name.size() > Diagram::longestName) {
        return fail("the name {} is longer than {} bytes", quote(name), Diagram::longestName);
    }
    if (std::ranges::any_of(name, [](char c) { return isAscii(c) && c < ' '; })) {
        return fail("a name may have no line break or tab");
    }
    if (findVariable(project, name) != nullptr) {
        return fail("there already is a variable {}", quote(name));
    }
    return {};
}

std::string freshName(const Project& project)
{
    if (const std::vector<std::string> unused = unusedColumns(project); !unused.empty()) {
        return unused.front();
    }
    for (std::size_t number = 1;; ++number) {
        if (std::string name = fmt::format("x{}", number); findVariable(project, name) == nullptr) {
            return name;
        }
    }
}

/// The equation is a default one until it is fitted.
void standForColumn(const Project& project, ProjectVariable& variable, const Column& column)
{
    const ValueShape shape{
        column.kind, hasLevels(column.kind) ? std::max<std::size_t>(column.levels.size(), 2) : 0};
    VariableDefinition definition{.name = column.name,
                                  .equation = defaultEquation(shape),
                                  .ordered = column.kind != ValueKind::Unordered,
                                  .levels = column.levels,
                                  .domain = hasLevels(column.kind) ? Domain() : domainOf(column)};
    for (const VariableId parent : parentsOf(project, variable)) {
        definition.equation = withTerm(
            definition.equation,
            defaultTerm(endpointOf(project, *findVariable(project, parent)), {column.name, shape}),
            definition.ordered);
    }
    variable.definition = std::move(definition);
    // A project keeps to one way of pricing, so that its costs can be compared.
    const bool byEffort = project.variables.empty() ||
                          std::ranges::any_of(project.variables, [](const ProjectVariable& other) {
                              return other.rule.pricing == Pricing::Effort;
                          });
    variable.rule = ruleForColumn(column, byEffort ? RuleStyle::Realistic : RuleStyle::Wide,
                                  project.table->weighting);
    variable.fitted = true;
}

void renameInSteps(Project& project, std::string_view from, std::string_view to)
{
    if (project.source && project.source->find(from) != nullptr) {
        Table source = *project.source;
        std::ranges::find(source.columns, from, &Column::name)->name = to;
        project.source = std::make_shared<const Table>(std::move(source));
    }
    for (TableStep& step : project.steps) {
        renameColumn(step, from, to);
    }
}

/// What stands in for a parent that cannot simply be dropped from an equation.
double typicalValue(const Project& project, const ProjectVariable& variable)
{
    constexpr std::size_t rows = 200;
    auto values = valuesOf(project, variable.id, rows).value_or(std::vector<double>());
    if (values.empty()) {
        return 1;
    }
    std::ranges::sort(values);
    return shapeOf(variable.definition).kind == ValueKind::Unordered ? values[values.size() / 2]
                                                                     : summarize(values).mean;
}

} // namespace

VariableId nextVariableId(const Project& project)
{
    std::uint32_t highest = 0;
    for (const ProjectVariable& variable : project.variables) {
        highest = std::max(highest, static_cast<std::uint32_t>(variable.id));
    }
    VariableId next{highest + 1};
    // A file may hold the highest id there is.
    while (next == VariableId{} || findVariable(project, next) != nullptr) {
        next = VariableId{static_cast<std::uint32_t>(next) + 1};
    }
    return next;
}

std::vector<std::string> unusedColumns(const Project& project)
{
    std::vector<std::string> names;
    if (project.table) {
        for (const Column& column : project.table->columns) {
            if (findVariable(project, column.name) == nullptr) {
                names.push_back(column.name);
            }
        }
    }
    return names;
}

Result<Project> addVariable(Project project, std::optional<Point> position, std::string_view name)
{
    if (project.variables.size() >= maxVariables) {
        return fail("a model may have at most {} variables", maxVariables);
    }
    ProjectVariable variable{
        .id = nextVariableId(project),
        .definition = {.name = name.empty() ? freshName(project) : std::string(trim(name)),
                       .equation = defaultEquation({})},
        .position = position};
    ICR_TRY(checkName(project, variable.definition.name));
    if (const Column* column = columnOf(project, variable)) {
        standForColumn(project, variable, *column);
    }
    project.variables.push_back(std::move(variable));
    return project;
}

/// A new variable starts on the first free column. This puts it on the one that the user names.
Result<Project> replaceByColumn(const Project& project, VariableId id, const std::string& column)
{
    const ProjectVariable* old = findVariable(project, id);
    if (old == nullptr) {
        return noSuchVariable();
    }
    auto changed = addVariable(removeVariables(project, {id}), old->position, column);
    for (const VariableId cause : parentsOf(project, *old)) {
        changed = changed.and_then(
            [cause](const Project& own) { return addArrow(own, cause, own.variables.back().id); });
    }
    return changed;
}

Project withoutUnusedColumns(Project project)
{
    project.ids.reset();
    project.source.reset();
    project.notice += noticeOfHorizon(std::exchange(project.steps, {}));
    if (!unusedColumns(project).empty()) {
        Table used{.fileRows = project.table->fileRows, .weighting = project.table->weighting};
        std::ranges::copy_if(
            project.table->columns, std::back_inserter(used.columns),
            [&](const Column& column) { return findVariable(project, column.name) != nullptr; });
        project.table = std::make_shared<const Table>(std::move(used));
    }
    return project;
}

Project removeVariables(Project project, const std::set<VariableId>& ids)
{
    const Project before = project;
    std::erase_if(project.variables,
                  [&](const ProjectVariable& variable) { return ids.contains(variable.id); });
    std::erase_if(project.unresolvedEdges, [&](const UnresolvedEdge& edge) {
        return ids.contains(edge.from) || ids.contains(edge.to);
    });
    for (ProjectVariable& variable : project.variables) {
        for (const VariableId id : parentsOf(before, variable)) {
            if (const ProjectVariable& parent = *findVariable(before, id); ids.contains(id)) {
                variable.definition.equation =
                    withoutName(variable.definition.equation, parent.definition.name,
                                typicalValue(before, parent));
                variable.definition.computed = false;
            }
        }
        for (auto& [graph, rival] : variable.rivals) {
            for (const std::string& name : namesIn(rival.text)) {
                if (const ProjectVariable* parent = findVariable(before, name);
                    parent != nullptr && ids.contains(parent->id)) {
                    rival.text = withoutName(rival.text, name, typicalValue(before, *parent));
                }
            }
        }
    }
    std::erase_if(project.constraints, [&](const std::string& constraint) {
        return std::ranges::any_of(wordsOfFormula(constraint), [&](const std::string& word) {
            return findVariable(before, word) != nullptr && findVariable(project, word) == nullptr;
        });
    });
    if (findVariable(project, project.outcome) == nullptr) {
        project.outcome.clear();
    }
    return withoutStaleTrends(std::move(project));
}

Result<Project> renameVariable(Project project, VariableId id, std::string_view name)
{
    ProjectVariable* variable = findVariable(project, id);
    if (variable == nullptr) {
        return noSuchVariable();
    }
    const std::string from = variable->definition.name;
    const std::string to(trim(name));
    if (from == to) {
        return project;
    }
    ICR_TRY(checkName(project, to));
    const Column* namesake = project.table ? project.table->find(to) : nullptr;
    if (columnOf(project, *variable) != nullptr) {
        if (namesake != nullptr) {
            return fail("the table already has another column {}", quote(to));
        }
        changeColumn(project, from, [&](Column& column) { column.name = to; });
        renameInSteps(project, from, to);
    } else if (namesake != nullptr) {
        standForColumn(project, *variable, *namesake);
    }
    variable->definition.name = to;
    for (ProjectVariable& other : project.variables) {
        other.definition.equation = withNameChanged(other.definition.equation, from, to);
        other.definition.variance = withNameChanged(other.definition.variance, from, to);
        for (auto& [graph, rival] : other.rivals) {
            rival.text = withNameChanged(rival.text, from, to);
        }
    }
    for (std::string& constraint : project.constraints) {
        constraint = formulaWithName(constraint, from, to);
    }
    renameIn(project.classifier, from, to);
    if (project.outcome == from) {
        project.outcome = to;
    }
    return project;
}

Result<Project> addArrow(Project project, VariableId cause, VariableId effect)
{
    const Sketch sketch(project);
    if (sketch.find(cause) == nullptr || sketch.find(effect) == nullptr) {
        return noSuchVariable();
    }
    if (sketch.contains({cause, effect})) {
        return project;
    }
    if (const auto cycle = sketch.cycleThrough({cause, effect}); !cycle.empty()) {
        return fail("{} would be a cycle, and a causal graph may have none",
                    sketch.toString(cycle));
    }
    ProjectVariable& child = *findVariable(project, effect);
    const std::string term =
        defaultTerm(endpointOf(project, *findVariable(project, cause)), endpointOf(project, child));
    child.definition.equation = withTerm(child.definition.equation, term, child.definition.ordered);
    return project;
}

Project removeEdge(Project project, const SketchEdge& edge)
{
    const ProjectVariable* cause = findVariable(project, edge.from);
    ProjectVariable* effect = findVariable(project, edge.to);
    if (edge.type != EdgeType::Directed) {
        std::erase(project.unresolvedEdges, UnresolvedEdge{edge.from, edge.to, edge.type});
    } else if (cause != nullptr && effect != nullptr) {
        effect->definition.equation = withoutName(
            effect->definition.equation, cause->definition.name, typicalValue(project, *cause));
    }
    return withoutStaleTrends(std::move(project));
}

Result<Project> directEdge(Project project, const SketchEdge& edge, VariableId cause)
{
    return addArrow(removeEdge(std::move(project), edge), cause,
                    cause == edge.from ? edge.to : edge.from);
}

Project dropTable(Project project)
{
    project.ids.reset();
    project.table.reset();
    project.source.reset();
    project.notice += noticeOfHorizon(std::exchange(project.steps, {}));
    for (ProjectVariable& variable : project.variables) {
        variable.fitted = false;
        variable.strengths.clear();
        for (auto& [graph, rival] : variable.rivals) {
            rival.fitted = false;
        }
    }
    return project;
}

tl::unexpected<Error> noSuchVariable()
{
    return fail("the variable no longer exists");
}

void changeColumn(Project& project, std::string_view name,
                  const std::function<void(Column&)>& change)
{
    Table table = *project.table;
    change(*std::ranges::find(table.columns, name, &Column::name));
    project.table = std::make_shared<const Table>(std::move(table));
}

} // namespace icr
