#include "core/discover/ProjectSuggestion.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/OutdatedFits.h"

namespace icr {

namespace {

struct KnownVariables {
    std::vector<const ProjectVariable*> variables;
    std::vector<std::string> names;
    PriorKnowledge knowledge;
};

std::optional<ArrowRule> ruleOf(const ProjectVariable& cause, const ProjectVariable& effect)
{
    const auto found = effect.arrowRules.find(cause.id);
    return found == effect.arrowRules.end() ? std::nullopt : std::optional(found->second);
}

KnownVariables knowledgeOf(const Project& project)
{
    KnownVariables known;
    for (const ProjectVariable& variable : project.variables) {
        if (!variable.latent && (!project.table || columnOf(project, variable) != nullptr)) {
            known.variables.push_back(&variable);
            known.names.push_back(variable.definition.name);
            known.knowledge.tiers.push_back(variable.tier);
        }
    }
    for (std::size_t to = 0; to < known.variables.size(); ++to) {
        const ProjectVariable& effect = *known.variables[to];
        const std::vector<VariableId> parents = parentsOf(project, effect);
        for (std::size_t from = 0; from < known.variables.size(); ++from) {
            const ProjectVariable& cause = *known.variables[from];
            const bool drawn = std::ranges::count(parents, cause.id) > 0;
            if (drawn || ruleOf(cause, effect) == ArrowRule::Required) {
                known.knowledge.required.push_back({nodeAt(from), nodeAt(to)});
            }
            if (ruleOf(cause, effect) == ArrowRule::Forbidden ||
                (!drawn && takesNoArrow(cause, effect))) {
                known.knowledge.forbidden.push_back({nodeAt(from), nodeAt(to)});
            }
        }
    }
    return known;
}

} // namespace

bool takesNoArrow(const ProjectVariable& cause, const ProjectVariable& effect)
{
    return effect.definition.computed || effect.latent || cause.latent ||
           (!effect.definition.category.empty() &&
            effect.definition.category == cause.definition.category);
}

bool isRuledOut(const ProjectVariable& cause, const ProjectVariable& effect)
{
    return takesNoArrow(cause, effect) || ruleOf(cause, effect) == ArrowRule::Forbidden ||
           (cause.tier && effect.tier && cause.tier > effect.tier);
}

Result<void> checkKnowledge(const Project& project)
{
    const KnownVariables known = knowledgeOf(project);
    return checkKnowledge(known.names, known.knowledge);
}

Project withFirstTier(Project project)
{
    std::vector<NodeId> given = unchangeableVariables(project);
    std::erase_if(given, [&](NodeId node) {
        return project.variables[indexOf(node)].rule.change != Permission::Locked;
    });
    if (given.empty() ||
        std::ranges::any_of(project.variables, [](const ProjectVariable& variable) {
            return variable.tier.has_value();
        })) {
        return project;
    }
    Project tiered = project;
    for (ProjectVariable& variable : tiered.variables) {
        variable.tier = variable.latent ? std::nullopt : std::optional<std::size_t>(1);
    }
    for (const NodeId node : given) {
        tiered.variables[indexOf(node)].tier = 0;
    }
    return checkKnowledge(tiered) ? tiered : project;
}

Result<ProjectSuggestion> suggestArrows(const Project& project, const FitControl& control)
{
    if (!project.table) {
        return fail("a suggestion comes from a table, and the project has none");
    }
    const KnownVariables known = knowledgeOf(project);
    std::vector<Column> columns(known.variables.size());
    std::ranges::transform(known.variables, columns.begin(), [&](const ProjectVariable* variable) {
        return *columnOf(project, *variable);
    });
    const auto found =
        suggestGraph(columns, known.knowledge,
                     {.seed = project.seed, .weighting = project.table->weighting}, control);
    ICR_TRY(found);
    ProjectSuggestion suggestion{.notes = found->notes};
    const Sketch sketch(project);
    for (const auto& [edge, support] : found->edges) {
        if (const SketchEdge own{known.variables[indexOf(edge.from)]->id,
                                 known.variables[indexOf(edge.to)]->id, edge.type};
            !sketch.contains(own)) {
            suggestion.arrows.push_back(
                {own, support.value_or(1),
                 std::ranges::count(known.knowledge.required, Edge{edge.from, edge.to}) > 0});
        }
    }
    std::ranges::stable_sort(suggestion.arrows, std::greater(), &SuggestedArrow::support);
    return suggestion;
}

std::vector<SketchEdge> forwardArrows(const Project& project)
{
    std::vector<SketchEdge> arrows;
    for (const ProjectVariable& effect : project.variables) {
        const std::vector<VariableId> parents = parentsOf(project, effect);
        for (const ProjectVariable& cause : project.variables) {
            const bool wanted = (cause.tier && effect.tier && cause.tier < effect.tier) ||
                                ruleOf(cause, effect) == ArrowRule::Required;
            if (wanted && !isRuledOut(cause, effect) &&
                std::ranges::count(parents, cause.id) == 0) {
                arrows.push_back({cause.id, effect.id});
            }
        }
    }
    return arrows;
}

Result<Project> addEdges(Project project, std::span<const SketchEdge> edges)
{
    for (const auto& [from, to, type] : edges) {
        const ProjectVariable* cause = findVariable(project, from);
        ProjectVariable* effect = findVariable(project, to);
        if (cause == nullptr || effect == nullptr) {
            return fail("the variable no longer exists");
        }
        std::erase_if(
            project.unresolvedEdges, [&, ends = std::minmax(from, to)](const UnresolvedEdge& edge) {
                return edge.type == EdgeType::Undirected && std::minmax(edge.from, edge.to) == ends;
            });
        if (type == EdgeType::Directed) {
            effect->origins[from] = ArrowOrigin::Suggested;
        }
        if (type != EdgeType::Directed) {
            project.unresolvedEdges.push_back({from, to, type});
        } else if (columnOf(project, *cause) != nullptr && canBeRefitted(project, *effect)) {
            // A default term is slow to work out, and the fit that follows would replace it.
            effect->definition.newParents.push_back(cause->definition.name);
        } else {
            ICR_TRY(addArrow(project, from, to).map([&](Project added) {
                project = std::move(added);
            }));
        }
    }
    if (const Sketch sketch(project); !sketch.cyclicEdges().empty()) {
        return fail("{} would be a cycle, and a causal graph may have none",
                    sketch.toString(sketch.cycleThrough(*sketch.cyclicEdges().begin())));
    }
    return project;
}

} // namespace icr
