#include "core/project/editing/Sketch.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/model/Compiler.h"
#include "core/project/document/Variables.h"

namespace icr {
namespace {

using Neighbours = PerNode<std::vector<NodeId>>;

/// The outcome goes by its phrase, since its arrows and its chance are those of the favourable
/// level.
std::string captionOf(const ProjectVariable& variable, const Project& project)
{
    const bool phrased =
        variable.definition.name == project.outcome && !variable.wording.phrase.empty();
    const std::string& caption = phrased ? variable.wording.phrase : readableName(variable);
    const bool worded = !variable.wording.name.empty() || caption != variable.definition.name;
    if (project.showsColumnNames || !worded) {
        return {};
    }
    const bool shared =
        !phrased && std::ranges::count(project.variables, caption, readableName) > 1;
    return shared ? caption + " (" + variable.definition.name + ')' : caption;
}

std::string levelOf(const ProjectVariable& variable, const Project& project, ValueKind kind)
{
    const Wording words = project.showsColumnNames ? Wording() : variable.wording;
    if (kind != ValueKind::Binary ||
        (variable.definition.name == project.outcome && !words.phrase.empty())) {
        return {};
    }
    std::string level = levelName(variable.definition, 1);
    if (const auto label = words.levels.find(level); label != words.levels.end()) {
        level = label->second;
    }
    const std::string folded = foldName(level);
    return folded == "1" || folded == "yes" || folded == "true" ? std::string() : level;
}

std::optional<EquationError> firstError(const VariableDefinition& variable, bool isOutcome,
                                        const CausalGraph& names)
{
    const auto equation = parseEquation(variable.equation);
    const auto mechanism =
        equation.and_then([&](const Equation& parsed) { return compile(parsed, variable, names); });
    if (!mechanism) {
        return mechanism.error();
    }
    if (isOutcome && (*mechanism)->kind() != ValueKind::Binary) {
        return EquationError{equation->terms[equation->noise].range,
                             "the outcome must be binary, so its equation must be bernoulli(p)"};
    }
    return std::nullopt;
}

} // namespace

Sketch::Sketch(const Project& project)
    : m_parents(project.variables.size()), m_children(project.variables.size())
{
    CausalGraph names;
    for (const ProjectVariable& variable : project.variables) {
        // A name that is empty or taken is the model's to refuse.
        [[maybe_unused]] const auto added = names.addNode(variable.definition.name);
    }
    for (const ProjectVariable& variable : project.variables) {
        const VariableDefinition& definition = variable.definition;
        const bool isOutcome = definition.name == project.outcome;
        m_places[variable.id] = nodeAt(m_nodes.size());
        m_nodes.push_back({.id = variable.id,
                           .name = definition.name,
                           .label = variable.label,
                           .kind = shapeOf(definition).kind,
                           .locked = !isOutcome && (variable.rule.change == Permission::Locked ||
                                                    variable.definition.computed),
                           .latent = variable.latent,
                           .position = variable.position,
                           .error = firstError(definition, isOutcome, names),
                           .caption = captionOf(variable, project)});
        m_nodes.back().level = levelOf(variable, project, m_nodes.back().kind);
    }
    addEdges(project);
    if (const ProjectVariable* outcome = findVariable(project, project.outcome)) {
        assignRoles(nodeOf(outcome->id));
    }
}

void Sketch::addEdges(const Project& project)
{
    for (const ProjectVariable& variable : project.variables) {
        for (const VariableId parent : parentsOf(project, variable)) {
            m_edges.push_back({parent, variable.id});
            m_parents[nodeOf(variable.id)].push_back(nodeOf(parent));
            m_children[nodeOf(parent)].push_back(nodeOf(variable.id));
        }
    }
    for (std::size_t at = 0; at < m_nodes.size(); ++at) {
        SketchNode& node = m_nodes[at];
        const auto reached = pathsFrom(nodeAt(at), m_children);
        for (const NodeId parent : m_parents[nodeAt(at)]) {
            if (reached[parent]) {
                m_cyclicEdges.insert({m_nodes[indexOf(parent)].id, node.id});
            }
        }
        if (node.error || !reached[nodeAt(at)]) {
            continue;
        }
        const SketchNode& closing = m_nodes[indexOf(*reached[nodeAt(at)])];
        const auto mentions = mentionsIn(project.variables[at].definition.equation);
        const auto mention = std::ranges::find(mentions, closing.name, &Mention::name);
        node.error = {mention != mentions.end() ? mention->range : TextRange(),
                      toString(cycleThrough({closing.id, node.id})) +
                          " is a cycle, and a causal graph may have none"};
    }
    for (const UnresolvedEdge& edge : project.unresolvedEdges) {
        m_edges.push_back({edge.from, edge.to, edge.type});
    }
}

void Sketch::assignRoles(NodeId outcome)
{
    const auto causes = pathsFrom(outcome, m_parents);
    const auto effects = pathsFrom(outcome, m_children);
    for (std::size_t at = 0; at < m_nodes.size(); ++at) {
        if (causes[nodeAt(at)]) {
            m_nodes[at].role = CausalRole::Cause;
        } else if (effects[nodeAt(at)]) {
            m_nodes[at].role = CausalRole::Effect;
        }
    }
    m_nodes[indexOf(outcome)].role = CausalRole::Outcome;
}

const SketchNode* Sketch::find(VariableId id) const
{
    const auto found = m_places.find(id);
    return found == m_places.end() ? nullptr : &m_nodes[indexOf(found->second)];
}

bool Sketch::contains(const SketchEdge& edge) const
{
    return std::ranges::find(m_edges, edge) != m_edges.end();
}

std::vector<SketchEdge> Sketch::cycleThrough(const SketchEdge& arrow,
                                             const std::optional<SketchEdge>& ignored) const
{
    Neighbours parents = m_parents;
    if (ignored && ignored->type == EdgeType::Directed) {
        std::erase(parents[nodeOf(ignored->to)], nodeOf(ignored->from));
    }
    const auto towardCause = pathsFrom(nodeOf(arrow.from), parents);
    std::vector<SketchEdge> cycle{{arrow.from, arrow.to}};
    while (cycle.back().to != arrow.from) {
        const std::optional<NodeId> next = towardCause[nodeOf(cycle.back().to)];
        if (!next) {
            return {};
        }
        cycle.push_back({cycle.back().to, m_nodes[indexOf(*next)].id});
    }
    return cycle;
}

std::string Sketch::toString(const std::vector<SketchEdge>& path) const
{
    std::string text = quote(find(path.front().from)->name);
    for (const SketchEdge& edge : path) {
        text += " → " + quote(find(edge.to)->name);
    }
    return text;
}

std::size_t Sketch::ancestorCount(VariableId id) const
{
    return static_cast<std::size_t>(
        std::ranges::count_if(pathsFrom(nodeOf(id), m_parents), &std::optional<NodeId>::has_value));
}

} // namespace icr
