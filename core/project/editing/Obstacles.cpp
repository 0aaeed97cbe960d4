#include "core/project/editing/Obstacles.h"

#include "core/base/Text.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"

namespace icr {
namespace {

constexpr std::size_t mostRemedies = 6;

std::string arrowText(const Sketch& sketch, VariableId from, VariableId to)
{
    return fmt::format("{} → {}", sketch.find(from)->name, sketch.find(to)->name);
}

ProjectEdit removal(const SketchEdge& edge)
{
    return [edge](Project project) { return removeEdge(std::move(project), edge); };
}

ProjectEdit removal(VariableId id)
{
    return [id](Project project) { return removeVariables(std::move(project), {id}); };
}

Obstacle cycleObstacle(const Sketch& sketch, const std::vector<SketchEdge>& cycle)
{
    Obstacle obstacle{.reason = sketch.toString(cycle) +
                                " is a cycle. Each variable is computed from "
                                "its causes, so none can be its own cause.",
                      .edges = cycle};
    for (const SketchEdge& edge : cycle) {
        if (obstacle.remedies.size() < mostRemedies) {
            obstacle.remedies.push_back(
                {"Remove " + arrowText(sketch, edge.from, edge.to), removal(edge)});
        }
    }
    return obstacle;
}

Obstacle edgeObstacle(const Sketch& sketch, const SketchEdge& edge)
{
    const std::string ends = fmt::format("{} and {}", quote(sketch.find(edge.from)->name),
                                         quote(sketch.find(edge.to)->name));
    Obstacle obstacle{.edges = {edge}};
    if (edge.type == EdgeType::Undirected) {
        obstacle.reason = fmt::format(
            "The edge between {} has no direction. ICR must know which is the cause.", ends);
    } else {
        obstacle.reason =
            fmt::format("{} {} a hidden common cause. No table can tell its strength.", ends,
                        edge.type == EdgeType::Bidirected ? "have" : "may have");
        obstacle.canBeSupposed = edge.type == EdgeType::Bidirected;
    }
    for (const SketchEdge arrow : {SketchEdge{edge.from, edge.to}, {edge.to, edge.from}}) {
        const bool ruledOut = edge.type == EdgeType::PartlyDirected && arrow.from == edge.to;
        if (!ruledOut && !sketch.contains(arrow) && sketch.cycleThrough(arrow).empty()) {
            obstacle.remedies.push_back(
                {"Make it " + arrowText(sketch, arrow.from, arrow.to), [=](Project project) {
                     return directEdge(std::move(project), edge, arrow.from);
                 }});
        }
    }
    obstacle.remedies.push_back({"Remove the edge", removal(edge)});
    return obstacle;
}

Obstacle latentObstacle(const SketchNode& node, bool measurable, bool supposable)
{
    const auto observe = [id = node.id](Project project) {
        if (ProjectVariable* variable = findVariable(project, id)) {
            variable->latent = false;
        }
        return project;
    };
    Obstacle obstacle{
        .reason =
            quote(node.name) +
            (supposable
                 ? " is marked as unobserved, and no table can tell how strong its effects are."
                 : " is marked as unobserved. Only a variable without causes and without a column "
                   "can be."),
        .variables = {node.id},
        .canBeSupposed = supposable};
    if (measurable) {
        obstacle.remedies.push_back({"Treat it as measured", observe});
    } else {
        obstacle.reason += " The table has no column for it.";
    }
    obstacle.remedies.push_back({"Remove it", removal(node.id)});
    return obstacle;
}

Obstacle columnObstacle(const Project& project, const SketchNode& node)
{
    Obstacle obstacle{.reason = fmt::format("The table has no column for {}.", quote(node.name)),
                      .variables = {node.id}};
    if (const auto likely = closestName(node.name, unusedColumns(project))) {
        obstacle.remedies.push_back(
            {"Use the column " + *likely, [id = node.id, name = *likely](Project edited) {
                 return renameVariable(std::move(edited), id, name);
             }});
    }
    obstacle.remedies.push_back({"Remove it", removal(node.id)});
    obstacle.remedies.push_back({"Drop the table and simulate people", dropTable});
    return obstacle;
}

/// Offers the variables with the most causes.
Obstacle outcomeObstacle(const Project& project, const Sketch& sketch)
{
    constexpr std::size_t offered = 3;
    std::multimap<std::size_t, const SketchNode*, std::greater<>> candidates;
    for (const SketchNode& node : sketch.nodes()) {
        const std::size_t causes = sketch.ancestorCount(node.id);
        if (causes > 0 && checkKind(project, node.id, ValueKind::Binary)) {
            candidates.emplace(causes, &node);
        }
    }
    Obstacle obstacle{.reason = "Mark the outcome: what a person wants to achieve."};
    if (sketch.edges().empty()) {
        obstacle.reason = "Drag each cause onto its effect, and then mark the outcome.";
    }
    for (const auto& [causes, node] : candidates) {
        if (obstacle.remedies.size() < offered) {
            obstacle.remedies.push_back(
                {fmt::format("Make {} the outcome", node->name),
                 [id = node->id](Project edited) { return markOutcome(std::move(edited), id); }});
        }
    }
    return obstacle;
}

} // namespace

std::vector<Obstacle> obstaclesOf(const Project& project, const Sketch& sketch, std::size_t most)
{
    std::vector<Obstacle> found;
    const auto wanted = [&] { return found.size() < most; };
    std::set<SketchEdge> covered;
    std::set<VariableId> onCycle;
    for (const SketchEdge& edge : sketch.cyclicEdges()) {
        onCycle.insert(edge.to);
        if (wanted() && !covered.contains(edge)) {
            found.push_back(cycleObstacle(sketch, sketch.cycleThrough(edge)));
            covered.insert(found.back().edges.begin(), found.back().edges.end());
        }
    }
    for (const SketchEdge& edge : sketch.edges()) {
        if (wanted() && edge.type != EdgeType::Directed) {
            found.push_back(edgeObstacle(sketch, edge));
        }
    }
    for (std::size_t at = 0; at < sketch.nodes().size() && wanted(); ++at) {
        const SketchNode& node = sketch.nodes()[at];
        const bool lacksColumn = project.table && project.table->find(node.name) == nullptr;
        if (node.latent && !isSupposed(project, project.variables[at])) {
            found.push_back(
                latentObstacle(node, !lacksColumn || closestName(node.name, unusedColumns(project)),
                               lacksColumn && sketch.ancestorCount(node.id) == 0));
        } else if (lacksColumn && !node.latent) {
            found.push_back(columnObstacle(project, node));
        } else if (node.error && !onCycle.contains(node.id)) {
            found.push_back({.reason = fmt::format("In the equation of {}: {}", quote(node.name),
                                                   node.error->message),
                             .variables = {node.id}});
        }
    }
    const ProjectVariable* outcome = findVariable(project, project.outcome);
    if (!wanted() || sketch.nodes().size() < 2) {
        return found;
    }
    if (outcome == nullptr) {
        found.push_back(outcomeObstacle(project, sketch));
    } else if (sketch.ancestorCount(outcome->id) == 0) {
        found.push_back({.reason = fmt::format("Nothing causes {}, so no action can improve it. "
                                               "Draw an arrow to it.",
                                               quote(project.outcome)),
                         .variables = {outcome->id}});
    }
    return found;
}

} // namespace icr
