#include "ui/graph/Packing.h"

#include <cmath>
#include <numeric>

namespace icr::ui {

namespace {

/// Depth first from the last effects, so that a cause stands shortly before what it causes.
std::vector<std::size_t> causesFirst(const Sketch& sketch)
{
    const std::size_t count = sketch.nodes().size();
    std::vector<std::vector<std::size_t>> causes(count);
    std::vector<std::size_t> effects(count);
    for (const SketchEdge& edge : sketch.edges()) {
        causes[indexOf(sketch.nodeOf(edge.to))].push_back(indexOf(sketch.nodeOf(edge.from)));
        ++effects[indexOf(sketch.nodeOf(edge.from))];
    }
    std::vector<std::size_t> open(count);
    std::iota(open.rbegin(), open.rend(), std::size_t{0});
    std::ranges::stable_partition(open, [&](std::size_t node) { return effects[node] > 0; });
    enum class State { New, Entered, Placed };
    std::vector<State> states(count);
    std::vector<std::size_t> order;
    while (!open.empty()) {
        const std::size_t node = open.back();
        if (states[node] == State::New) {
            states[node] = State::Entered;
            std::ranges::copy_if(causes[node], std::back_inserter(open),
                                 [&](std::size_t cause) { return states[cause] == State::New; });
            continue;
        }
        open.pop_back();
        if (std::exchange(states[node], State::Placed) == State::Entered) {
            order.push_back(node);
        }
    }
    return order;
}

} // namespace

Positions packed(const Sketch& sketch, QSizeF shape)
{
    constexpr double rowHeight = 84;
    constexpr double gutter = 52;
    const std::vector<std::size_t> order = causesFirst(sketch);
    double widths = 0;
    for (const SketchNode& node : sketch.nodes()) {
        widths += boxOf(node).rect.width() + gutter;
    }
    const auto rows = static_cast<std::size_t>(std::max(
        1.0,
        std::ceil(std::sqrt(widths / rowHeight * shape.height() / std::max(shape.width(), 1.0)))));
    Positions positions;
    double left = 0;
    for (std::size_t first = 0; first < order.size(); first += rows) {
        const auto column = std::span(order).subspan(first, std::min(rows, order.size() - first));
        double width = 0;
        for (const std::size_t node : column) {
            width = std::max(width, boxOf(sketch.nodes()[node]).rect.width());
        }
        // Neighbouring columns are staggered, so that a long arrow finds a gap.
        double y = first / rows % 2 == 0 ? 0 : rowHeight / 3;
        for (const std::size_t node : column) {
            positions[sketch.nodes()[node].id] = QPointF(left + width / 2, y).toPoint();
            y += rowHeight;
        }
        left += width + gutter;
    }
    return positions;
}

QSizeF sizeOf(const Sketch& sketch, const Positions& positions)
{
    QRectF all;
    for (const SketchNode& node : sketch.nodes()) {
        all |= boxOf(node).rect.translated(positions.at(node.id));
    }
    return all.size();
}

std::optional<GraphGeometry> squeezedInto(QSizeF space, const Sketch& sketch,
                                          const Positions& positions)
{
    constexpr double mostStretch = 1.5;
    constexpr double leastGap = 13;
    const QSizeF margins(16, 16);
    const QSizeF natural = sizeOf(sketch, positions);
    QPointF stretch(std::min(mostStretch, space.width() / natural.width()),
                    std::min(mostStretch, space.height() / natural.height()));
    for (int attempt = 0; attempt < 40; ++attempt) {
        std::vector<NodeBox> boxes;
        for (const SketchNode& node : sketch.nodes()) {
            const QPointF place = positions.at(node.id);
            NodeBox box = boxOf(node);
            box.rect.moveCenter({place.x() * stretch.x(), place.y() * stretch.y()});
            const QRectF around = box.rect.adjusted(-leastGap, -leastGap, leastGap, leastGap);
            if (std::ranges::any_of(
                    boxes, [&](const NodeBox& other) { return other.rect.intersects(around); })) {
                return std::nullopt;
            }
            boxes.push_back(box);
        }
        GraphGeometry geometry = geometryOf(sketch, std::move(boxes));
        const QSizeF needed = geometry.bounds().size() + margins;
        if (needed.width() <= space.width() && needed.height() <= space.height()) {
            return geometry;
        }
        stretch = {stretch.x() * std::min(1.0, 0.98 * space.width() / needed.width()),
                   stretch.y() * std::min(1.0, 0.98 * space.height() / needed.height())};
    }
    return std::nullopt;
}

} // namespace icr::ui
