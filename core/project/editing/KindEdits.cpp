#include "core/project/editing/KindEdits.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/project/editing/DefaultEquations.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/Trends.h"

namespace icr {
namespace {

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

} // namespace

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

} // namespace icr
