#include "core/project/editing/DiagramProject.h"

#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/project/editing/DefaultEquations.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/Sketch.h"

#include <numeric>

namespace icr {
namespace {

VariableId idOfNode(NodeId node)
{
    return VariableId{static_cast<std::uint32_t>(indexOf(node) + 1)};
}

/// Causes first, as far as the cycles allow.
std::vector<NodeId> causalOrder(const Diagram& diagram)
{
    CausalGraph graph;
    for (const DiagramNode& node : diagram.nodes()) {
        [[maybe_unused]] const auto added = graph.addNode(node.name);
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        if (edge.type == EdgeType::Directed) {
            [[maybe_unused]] const auto added = graph.addEdge({edge.from, edge.to});
        }
    }
    return graph.topologicalOrder();
}

/// The default equations are linear, so each variable is a weighted sum of the independent noise
/// terms, and its deviation is the length of those weights. The outcome counts as its own noise.
void writeDefaultEquations(const Diagram& diagram, Project& project)
{
    const std::size_t count = diagram.nodes().size();
    PerNode<Endpoint> ends;
    PerNode<std::vector<double>> weights(count, std::vector<double>(count));
    PerNode<std::vector<NodeId>> parents(count);
    for (std::size_t at = 0; at < count; ++at) {
        const bool isOutcome = nodeAt(at) == diagram.outcome();
        const std::string& name = diagram.name(nodeAt(at));
        ends.append(isOutcome ? Endpoint{name, {ValueKind::Binary, 2}, {0.5, 0.5}}
                              : Endpoint{name});
        weights[nodeAt(at)][at] = ends[nodeAt(at)].spread.width;
    }
    for (const DiagramEdge& edge : diagram.edges()) {
        if (edge.type == EdgeType::Directed) {
            parents[edge.to].push_back(edge.from);
        }
    }
    for (const NodeId node : causalOrder(diagram)) {
        const bool numeric = !hasLevels(ends[node].shape.kind);
        std::vector<double>& own = weights[node];
        std::string score;
        for (const NodeId parent : parents[node]) {
            score += (score.empty() ? "" : " + ") + defaultTerm(ends[parent], ends[node]);
            const double slope =
                defaultWeight(ends[parent], ends[node]) / ends[parent].spread.width;
            for (std::size_t noise = 0; numeric && noise < count; ++noise) {
                own[noise] += slope * weights[parent][noise];
            }
        }
        const std::string plain = defaultEquation(ends[node].shape);
        project.variables[indexOf(node)].definition.equation =
            score.empty() ? plain : withTerm(plain, score, true);
        if (numeric) {
            ends[node].spread = roundExtent(
                0, std::sqrt(std::inner_product(own.begin(), own.end(), own.begin(), 0.0)));
        }
    }
}

/// For each node that is apart from some other, the factor that clears it of all those.
std::vector<double> clearingFactors(const std::vector<DiagramNode>& nodes)
{
    const auto halfWidth = [](const DiagramNode& node) {
        return 30 + 4 * static_cast<double>(std::min<std::size_t>(node.name.size(), 24));
    };
    constexpr double height = 70;
    std::vector<double> factors;
    for (const DiagramNode& node : nodes) {
        double factor = 0;
        for (const DiagramNode& other : nodes) {
            const double apart = std::max(std::abs(node.position->x - other.position->x) /
                                              (halfWidth(node) + halfWidth(other)),
                                          std::abs(node.position->y - other.position->y) / height);
            factor = apart > 0 ? std::max(factor, 1 / apart) : factor;
        }
        if (factor > 0 && std::isfinite(factor)) {
            factors.push_back(factor);
        }
    }
    return factors;
}

} // namespace

std::vector<std::optional<Point>> canvasPositions(const Diagram& diagram)
{
    const std::vector<DiagramNode>& nodes = diagram.nodes();
    std::vector<std::optional<Point>> positions(nodes.size());
    if (std::ranges::any_of(nodes, [](const DiagramNode& node) { return !node.position; })) {
        return positions;
    }
    std::vector<double> factors = clearingFactors(nodes);
    if (factors.empty()) {
        return positions;
    }
    std::ranges::sort(factors);
    // One pair that nearly coincides must not blow the whole drawing up.
    const double needed = std::min(factors.back(), 2.5 * factors[factors.size() / 2]);
    const double scale = needed > 0.5 && needed < 1.3 ? 1 : needed;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        positions[at] = Point{std::round(nodes[at].position->x * scale),
                              std::round(nodes[at].position->y * scale)};
    }
    return positions;
}

Project projectFromDiagram(const Diagram& diagram)
{
    Project project;
    const std::vector<std::optional<Point>> positions = canvasPositions(diagram);
    for (const DiagramNode& node : diagram.nodes()) {
        const std::size_t at = project.variables.size();
        project.variables.push_back({.id = idOfNode(nodeAt(at)),
                                     .definition = {.name = node.name},
                                     .position = positions[at],
                                     .latent = node.latent});
    }
    if (const std::optional<NodeId> outcome = diagram.outcome()) {
        project.outcome = diagram.name(*outcome);
    }
    for (const DiagramEdge& edge : diagram.nonDirectedEdges()) {
        project.unresolvedEdges.push_back({idOfNode(edge.from), idOfNode(edge.to), edge.type});
    }
    writeDefaultEquations(diagram, project);
    return project;
}

Result<Diagram> diagramOf(const Project& project)
{
    const Sketch sketch(project);
    Diagram diagram;
    for (const SketchNode& node : sketch.nodes()) {
        const auto added = diagram.addNode(node.name);
        ICR_TRY(added);
        if (*added != sketch.nodeOf(node.id)) {
            return fail("two variables are called {}", quote(diagram.name(*added)));
        }
        if (node.position) {
            diagram.setPosition(*added, *node.position);
        }
        if (node.role == CausalRole::Outcome) {
            diagram.markOutcome(*added);
        }
        if (node.latent) {
            diagram.markLatent(*added);
        }
    }
    for (const SketchEdge& edge : sketch.edges()) {
        ICR_TRY(diagram.addEdge({sketch.nodeOf(edge.from), sketch.nodeOf(edge.to), edge.type}));
    }
    return diagram;
}

} // namespace icr
