#include "core/project/document/Project.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/project/document/Variables.h"
#include "core/recourse/confidence/Constraints.h"

namespace icr {

bool isSupposed(const Project& project, const ProjectVariable& latent)
{
    const std::string& equation = latent.definition.equation;
    if (!latent.latent || latent.definition.name == project.outcome || !namesIn(equation).empty() ||
        columnOf(project, latent) != nullptr) {
        return false;
    }
    const bool standard = replaceAll(equation, " ", "") == "normal(0,1)";
    return std::ranges::none_of(project.variables, [&](const ProjectVariable& effect) {
        return effect.fitted &&
               std::ranges::count(namesIn(effect.definition.equation), latent.definition.name) >
                   0 &&
               !(standard && effect.strengths.contains(latent.id));
    });
}

Result<void> checkResolved(const Project& project)
{
    const auto blocks = [&](const ProjectVariable& variable) {
        return variable.latent && !isSupposed(project, variable);
    };
    if (project.unresolvedEdges.empty() && std::ranges::none_of(project.variables, blocks)) {
        return {};
    }
    Diagram diagram;
    std::map<VariableId, NodeId> nodes;
    for (const ProjectVariable& variable : project.variables) {
        const auto node = diagram.addNode(variable.definition.name);
        ICR_TRY(node);
        nodes[variable.id] = *node;
        if (blocks(variable)) {
            diagram.markLatent(*node);
        }
    }
    for (const UnresolvedEdge& edge : project.unresolvedEdges) {
        ICR_TRY(diagram.addEdge({nodes[edge.from], nodes[edge.to], edge.type}));
    }
    ICR_TRY(toCausalGraph(diagram));
    return {};
}

Result<Model> buildModel(const Project& project)
{
    std::vector<std::string> hidden;
    std::vector<VariableDefinition> definitions;
    definitions.reserve(project.variables.size());
    for (const ProjectVariable& variable : project.variables) {
        definitions.push_back(variable.definition);
        if (!variable.fitted) {
            definitions.back().variance.clear();
        }
        if (isSupposed(project, variable)) {
            hidden.push_back(variable.definition.name);
        }
    }
    return Model::build(std::move(definitions), project.outcome, hidden);
}

std::vector<Answer> answersOf(const Project& project)
{
    std::vector<Answer> all;
    for (const ProjectVariable& variable : project.variables) {
        for (const Answer& answer : variable.answers) {
            all.push_back({answer.choice, variable.definition.name, answer.values});
        }
    }
    return all;
}

std::string_view idOfRow(const Project& project, std::size_t row)
{
    return project.ids && row < project.ids->size() ? (*project.ids)[row] : std::string_view();
}

const std::string& shownNameOf(const Project& project)
{
    return project.title.empty() || project.showsColumnNames ? project.name : project.title;
}

std::vector<SearchPreset> presetsOf(const Project& project)
{
    std::vector<SearchPreset> presets{
        {"default"}, {"thorough", {.populationSize = 200, .generations = 500, .patience = 60}}};
    std::erase_if(presets, [&](const SearchPreset& usual) {
        return std::ranges::count(project.presets, usual.name, &SearchPreset::name) > 0;
    });
    presets.insert(presets.end(), project.presets.begin(), project.presets.end());
    return presets;
}

Result<SearchOptions> findPreset(const Project& project, std::string_view name)
{
    std::vector<std::string> names;
    for (const SearchPreset& preset : presetsOf(project)) {
        if (preset.name == name) {
            return preset.options;
        }
        names.push_back(preset.name);
    }

    return fail("there is no search preset \"{}\"; this project has {}", name, quoteList(names));
}

Result<void> validateSettings(const Project& project, const Model& model)
{
    for (const NodeId node : model.features()) {
        if (const auto valid = validate(project.variables[indexOf(node)].rule, model.kind(node));
            !valid) {
            return failAt(fmt::format("variable \"{}\"", model.name(node)), valid.error());
        }
    }
    ICR_TRY(atPlace("classifier", validate(project.classifier)));
    ICR_TRY(atPlace("search", validate(project.search)));
    if (project.rows < minRows || project.rows > maxRows) {
        return fail("rows must be from {} to {}, not {}", minRows, maxRows, project.rows);
    }
    if (project.maxChanges == 0U) {
        return fail("the cap on how many variables change must be at least 1");
    }
    if (project.aim) {
        ICR_TRY(validate(*project.aim));
    }
    ICR_TRY(validateAcceptance(project.accepted));
    ICR_TRY(parseConstraints(project.constraints, model));
    return validateTarget(project.target);
}

} // namespace icr
