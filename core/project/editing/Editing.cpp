#include "core/project/editing/Editing.h"

#include "core/base/Text.h"
#include "core/given/GivenClassifier.h"
#include "core/learn/MechanismFit.h"
#include "core/model/EquationEditing.h"
#include "core/project/editing/DefaultEquations.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/editing/TableSteps.h"
#include "core/project/editing/Trends.h"

namespace icr {
namespace {

tl::unexpected<Error> noSuchVariable()
{
    return fail("the variable no longer exists");
}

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

void suitRule(ActionRule& rule, ValueKind before, ValueKind after)
{
    if (hasLevels(before) != hasLevels(after) || after == ValueKind::Unordered) {
        rule = {.cost = rule.cost,
                .change = rule.change,
                .pricing = rule.pricing,
                .never = hasLevels(before) == hasLevels(after) ? rule.never : std::vector<Ban>()};
    }
    if (after != ValueKind::Continuous && rule.step) {
        rule.step = std::ceil(*rule.step);
    }
    if (after == ValueKind::Unordered && rule.change != Permission::Locked) {
        rule.change = Permission::Any;
    }
}

/// The equation only holds the variable's parents until it is fitted.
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
            definition.equation, "0*" + quoteName(findVariable(project, parent)->definition.name),
            definition.ordered);
    }
    variable.definition = std::move(definition);
    // A project keeps to one way of pricing, so that its costs can be compared.
    const bool byEffort = project.variables.empty() ||
                          std::ranges::any_of(project.variables, [](const ProjectVariable& other) {
                              return other.rule.pricing == Pricing::Effort;
                          });
    variable.rule = ruleForColumn(column, byEffort ? RuleStyle::Realistic : RuleStyle::Wide);
    variable.fitted = true;
}

template <class Change>
void changeColumn(Project& project, std::string_view name, const Change& change)
{
    Table table = *project.table;
    change(*std::ranges::find(table.columns, name, &Column::name));
    project.table = std::make_shared<const Table>(std::move(table));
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

/// All that a fit depends on. None if the variable is not fitted, or cannot be.
std::optional<std::map<VariableId, ValueKind>> fitInputs(const Project& project,
                                                         const ProjectVariable* variable)
{
    if (variable == nullptr || !variable->fitted) {
        return std::nullopt;
    }
    std::vector<VariableId> ids = parentsOf(project, *variable);
    if (ids.size() != namesIn(variable->definition.equation).size()) {
        return std::nullopt;
    }
    std::erase_if(ids, [&](VariableId id) { return variable->strengths.contains(id); });
    ids.push_back(variable->id);
    std::map<VariableId, ValueKind> inputs;
    for (const VariableId id : ids) {
        const Column* column = columnOf(project, *findVariable(project, id));
        if (column == nullptr) {
            return std::nullopt;
        }
        inputs[id] = column->kind;
    }
    return inputs;
}

std::vector<VariableId> effectsOfHidden(const Project& project)
{
    std::vector<VariableId> ids;
    for (const ProjectVariable& variable : project.variables) {
        ids.insert(ids.end(), variable.fitted ? variable.strengths.size() : 0, variable.id);
    }
    return ids;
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
    project.source.reset();
    project.steps.clear();
    if (!unusedColumns(project).empty()) {
        Table used{.fileRows = project.table->fileRows};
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
        return fail("{} would be a cycle, and a causal graph may have none", sketch.spell(cycle));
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

Result<Project> markOutcome(Project project, VariableId id)
{
    auto marked = changeKind(std::move(project), id, ValueKind::Binary);
    if (marked) {
        marked->outcome = findVariable(*marked, id)->definition.name;
    }
    return marked;
}

Result<Project> swapFavourableLevel(Project project)
{
    const ProjectVariable* outcome = findVariable(project, project.outcome);
    const auto law = outcome != nullptr ? oppositeLaw(outcome->definition.equation) : std::nullopt;
    if (!law) {
        return fail("this needs an outcome whose equation is a valid bernoulli(p)");
    }
    VariableDefinition& definition = findVariable(project, outcome->id)->definition;
    definition.equation = *law;
    findVariable(project, outcome->id)->wording.phrase.clear();
    if (definition.levels.empty()) {
        definition.levels = {"0", "1"};
    }
    std::ranges::reverse(definition.levels);
    for (ProjectVariable& other : project.variables) {
        other.definition.equation =
            withNameComplemented(other.definition.equation, project.outcome);
        for (auto& [graph, rival] : other.rivals) {
            rival.text = other.id == outcome->id
                             ? oppositeLaw(rival.text).value_or(rival.text)
                             : withNameComplemented(rival.text, project.outcome);
        }
        for (auto& [cause, strength] : other.strengths) {
            strength = other.id == outcome->id ? -strength : strength;
        }
        for (auto& [cause, trend] : other.trends) {
            if (cause == outcome->id || other.id == outcome->id) {
                trend = trend == Trend::Rises ? Trend::Falls : Trend::Rises;
            }
        }
    }
    if (columnOf(project, *outcome) != nullptr) {
        changeColumn(project, project.outcome, [](Column& column) {
            std::ranges::reverse(column.levels);
            std::ranges::for_each(column.values, [](double& code) { code = 1 - code; });
        });
    }
    return project;
}

Result<void> checkKind(const Project& project, VariableId id, ValueKind kind)
{
    const ProjectVariable* variable = findVariable(project, id);
    if (variable == nullptr) {
        return noSuchVariable();
    }
    const std::string name = quote(variable->definition.name);
    if (variable->definition.name == project.outcome && kind != ValueKind::Binary) {
        return fail("{} is the outcome, which is always binary", name);
    }
    const Column* column = columnOf(project, *variable);
    if (column == nullptr || column->kind == kind) {
        return {};
    }
    if (kind == ValueKind::Binary && column->levels.size() != 2) {
        return fail("the column {} does not have exactly two levels; import the table again to "
                    "give it a cut-off",
                    name);
    }
    if (hasLevels(kind) != hasLevels(column->kind) || column->kind == ValueKind::Binary) {
        return fail("the column {} was read as {}; import the table again to read it otherwise",
                    name, hasLevels(column->kind) ? "named levels" : "numbers");
    }
    const auto fractional = [](double value) { return value > std::floor(value); };
    if (kind == ValueKind::Whole && std::ranges::any_of(column->values, fractional)) {
        return fail("the column {} has values that are not whole", name);
    }
    return {};
}

Result<Project> changeKind(Project project, VariableId id, ValueKind kind)
{
    ICR_TRY(checkKind(project, id, kind));
    ProjectVariable& variable = *findVariable(project, id);
    const Endpoint before = endpointOf(project, variable);
    if (before.shape.kind == kind) {
        return project;
    }
    std::map<VariableId, Endpoint> children;
    for (const ProjectVariable& other : project.variables) {
        if (std::ranges::count(parentsOf(project, other), id) > 0) {
            children.emplace(other.id, endpointOf(project, other));
        }
    }
    variable.definition = definitionAs(project, variable, kind);
    suitRule(variable.rule, before.shape.kind, kind);
    if (columnOf(project, variable) != nullptr) {
        changeColumn(project, before.name, [&](Column& column) { column.kind = kind; });
    }
    const Endpoint after = endpointOf(project, variable);
    for (const auto& [childId, child] : children) {
        std::string& equation = findVariable(project, childId)->definition.equation;
        equation = withTermChanged(equation, defaultTerm(before, child), defaultTerm(after, child));
    }
    return withoutStaleTrends(std::move(project));
}

Project setEquation(Project project, VariableId id, std::string equation)
{
    ProjectVariable* variable = findVariable(project, id);
    if (variable == nullptr || variable->definition.equation == equation) {
        return project;
    }
    VariableDefinition& definition = variable->definition;
    const ValueShape before = shapeOf(definition);
    definition.equation = std::move(equation);
    variable->fitted = false;
    if (!parseEquation(definition.equation)) {
        return project;
    }
    const ValueShape after = shapeOf(definition);
    if (after.kind != before.kind) {
        suitRule(variable->rule, before.kind, after.kind);
    }
    if (!definition.levels.empty()) {
        while (definition.levels.size() < after.levelCount) {
            definition.levels.push_back(fmt::format("level {}", definition.levels.size()));
        }
        definition.levels.resize(after.levelCount);
    }
    return project;
}

Result<Project> nameLevels(Project project, VariableId id, std::vector<std::string> names)
{
    ProjectVariable* variable = findVariable(project, id);
    if (variable == nullptr) {
        return noSuchVariable();
    }
    const std::size_t count = shapeOf(variable->definition).levelCount;
    if (!names.empty() && names.size() != count) {
        return fail("the equation has {} levels, so it takes {} names, not {}", count, count,
                    names.size());
    }
    std::set<std::string> seen;
    for (const std::string& name : names) {
        if (trim(name).empty() || !seen.insert(foldName(name)).second) {
            return fail("the level {} is empty or named twice", quote(name));
        }
    }
    const VariableDefinition before = variable->definition;
    variable->definition.levels = std::move(names);
    const auto labels = std::exchange(variable->wording.levels, {});
    for (std::size_t code = 0; code < count; ++code) {
        if (const auto label = labels.find(levelName(before, code)); label != labels.end()) {
            variable->wording.levels[levelName(variable->definition, code)] = label->second;
        }
    }
    return project;
}

Project dropTable(Project project)
{
    project.table.reset();
    project.source.reset();
    project.steps.clear();
    for (ProjectVariable& variable : project.variables) {
        variable.fitted = false;
        variable.strengths.clear();
        for (auto& [graph, rival] : variable.rivals) {
            rival.fitted = false;
        }
    }
    return project;
}

std::vector<VariableId> outdatedFits(const Project& before, const Project& after)
{
    std::vector<VariableId> outdated;
    for (const ProjectVariable& variable : after.variables) {
        const auto inputs = fitInputs(after, &variable);
        const ProjectVariable* old = findVariable(before, variable.id);
        if (inputs &&
            (inputs != fitInputs(before, old) || old->mechanism != variable.mechanism ||
             old->trends != variable.trends || old->strengths != variable.strengths ||
             (!variable.strengths.empty() && effectsOfHidden(before) != effectsOfHidden(after)))) {
            outdated.push_back(variable.id);
        }
    }
    return outdated;
}

} // namespace icr
