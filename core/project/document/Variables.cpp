#include "core/project/document/Variables.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/model/Sampling.h"
#include "core/project/document/Scenario.h"
#include "core/project/document/Unchangeable.h"

#include "core/classifier/external/ExternalClassifier.h"
#include <set>

namespace icr {

const ProjectVariable* findVariable(const Project& project, VariableId id)
{
    const auto found = std::ranges::find(project.variables, id, &ProjectVariable::id);
    return found == project.variables.end() ? nullptr : &*found;
}

ProjectVariable* findVariable(Project& project, VariableId id)
{
    const auto found = std::ranges::find(project.variables, id, &ProjectVariable::id);
    return found == project.variables.end() ? nullptr : &*found;
}

const ProjectVariable* findVariable(const Project& project, std::string_view name)
{
    const auto found = std::ranges::find_if(project.variables, [&](const ProjectVariable& other) {
        return other.definition.name == name;
    });
    return found == project.variables.end() ? nullptr : &*found;
}

std::vector<std::string> parentNamesOf(const VariableDefinition& variable)
{
    std::vector<std::string> names = namesIn(variable.equation);
    std::ranges::copy_if(
        variable.newParents, std::back_inserter(names),
        [&](const std::string& name) { return std::ranges::count(names, name) == 0; });
    return names;
}

std::vector<VariableId> parentsOf(const Project& project, const ProjectVariable& variable)
{
    std::vector<VariableId> parents;
    for (const std::string& name : parentNamesOf(variable.definition)) {
        if (const ProjectVariable* parent = findVariable(project, name)) {
            parents.push_back(parent->id);
        }
    }
    return parents;
}

bool outcomeHasCauses(const Project& project)
{
    const ProjectVariable* outcome = findVariable(project, project.outcome);
    return outcome != nullptr && !parentsOf(project, *outcome).empty();
}

const Column* columnOf(const Project& project, const ProjectVariable& variable)
{
    return project.table ? project.table->find(variable.definition.name) : nullptr;
}

Trend trendOf(const ProjectVariable& effect, VariableId cause)
{
    const auto found = effect.trends.find(cause);
    return found == effect.trends.end() ? Trend::Free : found->second;
}

std::set<std::string> pooledNamesOf(const Project& project, const ProjectVariable& effect)
{
    std::set<std::string> names;
    for (const VariableId id : effect.pooled) {
        if (const ProjectVariable* cause = findVariable(project, id)) {
            names.insert(cause->definition.name);
        }
    }
    return names;
}

std::string levelName(const VariableDefinition& variable, std::size_t code)
{
    return code < variable.levels.size() ? variable.levels[code] : std::to_string(code);
}

const std::string& readableName(const ProjectVariable& variable)
{
    constexpr std::size_t longestLabel = 36;
    if (!variable.wording.name.empty()) {
        return variable.wording.name;
    }
    const std::string& label = variable.label;
    const bool listsCodes = label.find_first_of(":=") != label.find_last_of(":=");
    return label.empty() || label.size() > longestLabel || listsCodes ? variable.definition.name
                                                                      : label;
}

std::vector<NodeId> unchangeableVariables(const Project& project)
{
    std::vector<NodeId> nodes;
    for (std::size_t at = 0; at < project.variables.size(); ++at) {
        const ProjectVariable& variable = project.variables[at];
        if (soundsUnchangeable(variable.definition.name + ' ' + variable.wording.name + ' ' +
                               variable.label)) {
            nodes.push_back(nodeAt(at));
        }
    }
    return nodes;
}

std::vector<NodeId> heldInputs(const Project& project, const Model& model)
{
    const std::vector<std::string> read = namesRead(project.classifier);
    std::vector<NodeId> held;
    std::ranges::copy_if(model.features(), std::back_inserter(held), [&](NodeId node) {
        return model.graph().parents(node).empty() && model.graph().children(node).empty() &&
               project.variables[indexOf(node)].rule.change == Permission::Locked &&
               std::ranges::count(read, foldName(model.name(node)), foldName) > 0;
    });
    return held;
}

Result<Model> modelWithoutOutcome(std::vector<VariableDefinition> variables)
{
    std::string standIn = "outcome";
    while (std::ranges::count(variables, standIn, &VariableDefinition::name) > 0) {
        standIn += '_';
    }
    variables.push_back({.name = standIn, .equation = "bernoulli(0.5)"});
    return Model::build(std::move(variables), standIn);
}

ValueShape shapeOf(const VariableDefinition& variable)
{
    const ValueShape number{variable.domain.whole ? ValueKind::Whole : ValueKind::Continuous};
    const ValueKind categories = variable.ordered ? ValueKind::Ordered : ValueKind::Unordered;
    const auto equation = parseEquation(variable.equation);
    if (!equation) {
        const std::string_view text = trim(variable.equation);
        const std::size_t count = std::max<std::size_t>(variable.levels.size(), 2);
        if (text.starts_with("bernoulli")) {
            return {ValueKind::Binary, 2};
        }
        if (text.starts_with("ordered_logit")) {
            return {ValueKind::Ordered, count};
        }
        return text.starts_with("categorical") ? ValueShape{categories, count} : number;
    }
    const Term& noise = equation->terms[equation->noise];
    if (isAdded(noise.law)) {
        return number;
    }
    if (noise.law == NoiseLaw::Bernoulli) {
        return {ValueKind::Binary, 2};
    }
    return {noise.law == NoiseLaw::OrderedLogit ? ValueKind::Ordered : categories,
            noise.arguments.size()};
}

Result<std::vector<double>> valuesOf(const Project& project, VariableId id, std::size_t rows,
                                     const std::stop_token& stop)
{
    const ProjectVariable* variable = findVariable(project, id);
    if (variable == nullptr) {
        return fail("the variable no longer exists");
    }
    std::vector<double> values;
    if (const Column* column = columnOf(project, *variable)) {
        std::ranges::remove_copy_if(column->values, std::back_inserter(values), isGap);
        return values;
    }
    std::vector<const ProjectVariable*> ancestry{variable};
    std::set<VariableId> seen{id};
    std::vector<VariableDefinition> definitions;
    for (std::size_t next = 0; next < ancestry.size(); ++next) {
        definitions.push_back(ancestry[next]->definition);
        for (const VariableId parent : parentsOf(project, *ancestry[next])) {
            if (seen.insert(parent).second) {
                ancestry.push_back(findVariable(project, parent));
            }
        }
    }
    const auto model = modelWithoutOutcome(std::move(definitions));
    ICR_TRY(model);
    const auto people = sample(*model, rows, sampleSeedOf(project), stop);
    ICR_TRY(people);
    for (const Values& person : *people) {
        values.push_back(person[nodeAt(0)]);
    }
    return values;
}

std::string shownNameOf(const Project& project, const ProjectVariable& variable)
{
    const std::string& column = variable.definition.name;
    const std::string& own = project.showsColumnNames ? column : readableName(variable);
    const bool shared =
        own != column && std::ranges::count(project.variables, own, readableName) > 1;
    return shared ? own + " (" + column + ')' : own;
}

VariableNames variableNamesOf(const Project& project)
{
    std::map<std::string, std::string> wordings;
    for (const ProjectVariable& variable : project.variables) {
        wordings[variable.definition.name] = shownNameOf(project, variable);
    }
    return VariableNames(std::move(wordings));
}

} // namespace icr
