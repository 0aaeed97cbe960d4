#include "ui/graph/Arrangement.h"

#include "core/graph/Layout.h"
#include "ui/graph/Packing.h"

#include <QCoreApplication>

namespace icr::ui {
namespace {

constexpr QSizeF cell(150, 70);

/// Variables without any edge go in rows under the rest, where Graphviz would make one long layer.
void placeLoose(const std::vector<const SketchNode*>& loose, Positions& positions, QSizeF& size)
{
    double widest = 0;
    for (const SketchNode* node : loose) {
        widest = std::max(widest, boxOf(*node).rect.width() + 30);
    }
    const double square = std::sqrt(static_cast<double>(loose.size()) * cell.height() * widest);
    const auto columns = static_cast<std::size_t>(
        std::max(1.0, std::round(std::max(size.width(), 1.3 * square) / widest)));
    const double top = positions.empty() ? 0 : size.height() + cell.height() / 2;
    for (std::size_t at = 0; at < loose.size(); ++at) {
        const std::size_t row = at / columns;
        const QPointF centre((static_cast<double>(at % columns) + 0.5) * widest,
                             top + (static_cast<double>(row) + 0.5) * cell.height());
        positions[loose[at]->id] = centre.toPoint();
        size = size.expandedTo({centre.x() + widest / 2, centre.y() + nodeHeight / 2});
    }
}

std::pair<Positions, QSizeF> arrangeIn(const Sketch& sketch, Flow flow)
{
    std::set<VariableId> connected;
    for (const SketchEdge& edge : sketch.edges()) {
        connected.insert({edge.from, edge.to});
    }
    CausalGraph graph;
    PerNode<Size> sizes;
    std::map<VariableId, NodeId> nodes;
    std::vector<const SketchNode*> loose;
    for (const SketchNode& node : sketch.nodes()) {
        if (connected.contains(node.id)) {
            nodes[node.id] = graph.addNode(std::to_string(graph.size())).value();
            sizes.append({boxOf(node).rect.width(), boxOf(node).rect.height()});
        } else {
            loose.push_back(&node);
        }
    }
    for (const SketchEdge& edge : sketch.edges()) {
        if (edge.type != EdgeType::Bidirected) {
            [[maybe_unused]] const auto added = graph.addEdge({nodes[edge.from], nodes[edge.to]});
        }
    }
    Positions positions;
    QSizeF size(0, 0);
    const auto centres = layOut(graph, sizes, {flow});
    for (const auto& [id, node] : nodes) {
        if (!centres) {
            loose.push_back(sketch.find(id));
            continue;
        }
        const auto [x, y] = (*centres)[node];
        positions[id] = QPointF(x, y).toPoint();
        size = size.expandedTo({x + sizes[node].width / 2, y + sizes[node].height / 2});
    }
    if (!loose.empty()) {
        placeLoose(loose, positions, size);
    }
    return {positions, size};
}

} // namespace

const Positions& Arrangement::bestFor(QSizeF space, const Positions& shown) const
{
    const auto zoom = [&](QSizeF size) {
        return std::min({space.width() / size.width(), space.height() / size.height(), 1.3});
    };
    constexpr double leastLegibleZoom = 0.6;
    constexpr std::size_t fewestInGrid = 16;
    if (const double layered = std::max(zoom(downSize), zoom(rightSize));
        grid.size() >= fewestInGrid && layered < leastLegibleZoom &&
        zoom(gridSize) > 1.2 * layered) {
        return grid;
    }
    const double lead = shown == down ? 1.4 : shown == right ? 1 / 1.4 : 1.05;
    return zoom(rightSize) > lead * zoom(downSize) ? right : down;
}

Arrangement arrange(const Sketch& sketch)
{
    Arrangement arrangement;
    std::tie(arrangement.down, arrangement.downSize) = arrangeIn(sketch, Flow::Down);
    std::tie(arrangement.right, arrangement.rightSize) = arrangeIn(sketch, Flow::Right);
    arrangement.grid = packed(sketch, {2, 1});
    arrangement.gridSize = sizeOf(sketch, arrangement.grid);
    return arrangement;
}

Positions positionsFor(const Project& project, QSizeF space)
{
    const Sketch sketch(project);
    const std::optional<Positions> own = ownPositions(sketch);
    return own ? *own : Positions(arrange(sketch).bestFor(space));
}

QPointF freePlace(const Positions& taken, QPointF wanted)
{
    for (int ring = 0;; ++ring) {
        for (int step = 0; step <= 2 * ring; ++step) {
            const int column = (step + 1) / 2 * (step % 2 * 2 - 1);
            const QPointF place =
                wanted + QPointF(column * cell.width(), (ring - std::abs(column)) * cell.height());
            const bool clear = std::ranges::none_of(taken, [&](const auto& other) {
                return std::abs(other.second.x() - place.x()) < 0.9 * cell.width() &&
                       std::abs(other.second.y() - place.y()) < 0.8 * cell.height();
            });
            if (clear) {
                return place;
            }
        }
    }
}

std::optional<Positions> ownPositions(const Sketch& sketch)
{
    // Keeps a position from a file where whole pixels can still be told apart.
    constexpr double farthest = 1e6;
    Positions positions;
    for (const SketchNode& node : sketch.nodes()) {
        if (node.position) {
            positions[node.id] = {std::clamp(node.position->x, -farthest, farthest),
                                  std::clamp(node.position->y, -farthest, farthest)};
        }
    }
    if (positions.empty() && !sketch.nodes().empty()) {
        return std::nullopt;
    }
    for (const SketchNode& node : sketch.nodes()) {
        if (node.position) {
            continue;
        }
        QPointF anchor = std::ranges::max_element(positions, {}, [](const auto& placed) {
                             return placed.second.y();
                         })->second;
        for (const SketchEdge& edge : sketch.edges()) {
            if (edge.to == node.id && positions.contains(edge.from)) {
                anchor = positions[edge.from];
            }
        }
        const QPointF place = freePlace(positions, anchor + QPointF(0, 1.2 * cell.height()));
        positions[node.id] = place;
    }
    return positions;
}

Project placedAt(Project project, const Positions& positions)
{
    for (ProjectVariable& variable : project.variables) {
        if (const auto found = positions.find(variable.id); found != positions.end()) {
            variable.position = Point{found->second.x(), found->second.y()};
        }
    }
    return project;
}

void Arranger::request(const Sketch& sketch, const std::function<void(const Arrangement&)>& done)
{
    Subject subject{.edges = sketch.edges()};
    for (const SketchNode& node : sketch.nodes()) {
        subject.nodes.emplace_back(node.id, shownName(node).toStdString());
    }
    if (subject == m_subject) {
        m_job.abandon();
        done(m_arrangement);
        return;
    }
    m_job.start(
        QCoreApplication::translate("Arranger", "Laying the graph out"),
        [sketch](JobControl&) { return Result<Arrangement>(arrange(sketch)); },
        [this, subject, done](Result<Arrangement> arrangement) {
            if (arrangement) {
                m_subject = subject;
                m_arrangement = *std::move(arrangement);
                done(m_arrangement);
            }
        });
}

} // namespace icr::ui
