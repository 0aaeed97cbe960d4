#include "ui/person/plan/DiagramLayout.h"

#include <QFontMetricsF>

#include <ranges>
#include <set>

namespace icr::ui {
namespace {

using Layers = std::vector<std::vector<std::size_t>>;

std::vector<DiagramLayout::Arrow> arrowsAmong(const ActionDiagram& diagram, std::size_t count)
{
    std::vector<DiagramLayout::Arrow> arrows;
    for (std::size_t from = 0; from < count; ++from) {
        std::set<std::size_t> seen;
        for (std::vector<std::size_t> open = diagram.effects[from]; !open.empty();) {
            const std::size_t to = open.back();
            open.pop_back();
            if (!seen.insert(to).second) {
                continue;
            }
            if (to < count) {
                arrows.push_back({from, to});
            } else {
                open.insert(open.end(), diagram.effects[to].begin(), diagram.effects[to].end());
            }
        }
    }
    return arrows;
}

/// Each node as early as its causes allow, except that one without causes moves up to its first
/// effect. Within a layer they keep the model's order, so that they hold still during a drag.
Layers layersOf(const ActionDiagram& diagram, const std::vector<DiagramLayout::Arrow>& arrows,
                std::size_t count)
{
    std::vector<std::size_t> depths(count);
    for (std::size_t round = 0; round < count; ++round) {
        for (const auto& [from, to] : arrows) {
            depths[to] = std::max(depths[to], depths[from] + 1);
        }
    }
    Layers layers(std::ranges::max(depths) + 1);
    for (std::size_t node = 0; node < count; ++node) {
        std::optional<std::size_t> latest;
        for (const auto& [from, to] : arrows) {
            if (from == node && depths[node] == 0) {
                latest = std::min(latest.value_or(count), depths[to] - 1);
            }
        }
        layers[latest.value_or(depths[node])].push_back(node);
    }
    for (std::vector<std::size_t>& layer : layers) {
        std::ranges::sort(layer, {}, [&](std::size_t node) { return diagram.nodes[node].id; });
    }
    return layers;
}

/// Layers run down the room. For layers that run across, it is given everything transposed.
DiagramLayout stacked(const Layers& layers, const std::vector<QSizeF>& sizes, QSizeF room,
                      QSizeF gap, double mostZoom)
{
    std::vector<QSizeF> extents;
    QSizeF needed(0, -gap.height());
    for (const std::vector<std::size_t>& layer : layers) {
        QSizeF& extent = extents.emplace_back(-gap.width(), 0);
        for (const std::size_t node : layer) {
            extent = {extent.width() + gap.width() + sizes[node].width(),
                      std::max(extent.height(), sizes[node].height())};
        }
        needed = {std::max(needed.width(), extent.width()),
                  needed.height() + gap.height() + extent.height()};
    }
    DiagramLayout layout{std::max(0.01, std::min({room.width() / needed.width(),
                                                  room.height() / needed.height(), mostZoom})),
                         std::vector<NodeBox>(sizes.size())};
    const QSizeF space = room / layout.zoom;
    const auto count = static_cast<double>(layers.size());
    const double spare = std::min((space.height() - needed.height()) / count, 1.5 * gap.height());
    double top = (space.height() - needed.height() - (count - 1) * spare) / 2;
    for (std::size_t at = 0; at < layers.size(); ++at) {
        const auto members = static_cast<double>(layers[at].size());
        const double between =
            std::min((space.width() - extents[at].width()) / members, 3 * gap.width());
        const double aside = (space.width() - extents[at].width() - (members - 1) * between) / 2;
        double left = aside;
        for (const std::size_t node : layers[at]) {
            layout.boxes[node] = {
                {QPointF(left, top + (extents[at].height() - sizes[node].height()) / 2),
                 sizes[node]},
                8};
            left += sizes[node].width() + gap.width() + between;
        }
        top += extents[at].height() + gap.height() + spare;
    }
    return layout;
}

DiagramLayout layOutFirst(const ActionDiagram& diagram, std::vector<QSizeF> sizes, QSizeF room,
                          double mostZoom)
{
    std::vector<DiagramLayout::Arrow> arrows = arrowsAmong(diagram, sizes.size());
    const Layers layers = layersOf(diagram, arrows, sizes.size());
    DiagramLayout down = stacked(layers, sizes, room, {12, 22}, mostZoom);
    std::ranges::for_each(sizes, &QSizeF::transpose);
    DiagramLayout across = stacked(layers, sizes, room.transposed(), {10, 30}, mostZoom);
    for (NodeBox& box : across.boxes) {
        box.rect = {box.rect.topLeft().transposed(), box.rect.size().transposed()};
    }
    DiagramLayout& best = across.zoom >= down.zoom ? across : down;
    best.arrows = std::move(arrows);
    return std::move(best);
}

} // namespace

QFont diagramNameFont()
{
    return graphTypeface(13, QFont::DemiBold);
}

QFont diagramChangeFont()
{
    return graphTypeface(12, QFont::Normal);
}

DiagramLayout layOutDiagram(const ActionDiagram& diagram, QSizeF room, double scale)
{
    const std::ptrdiff_t mostNodes = std::clamp<std::ptrdiff_t>(
        std::ranges::count(diagram.nodes, true, &ActionDiagram::Node::isSet) + 4, 7, 14);
    constexpr double leastZoom = 0.82;
    const QFontMetricsF names(diagramNameFont());
    const QFontMetricsF changes(diagramChangeFont());
    std::vector<QSizeF> sizes;
    for (const ActionDiagram::Node& node : diagram.nodes | std::views::take(mostNodes)) {
        const double text = std::max(
            {names.horizontalAdvance(node.name), changes.horizontalAdvance(node.change), 80.0});
        // In steps, so that a digit more or less seldom moves the drawing.
        sizes.emplace_back(12 * std::ceil(text / 12) + 2 * diagramNodePadding, diagramNodeHeight);
    }
    for (;; sizes.pop_back()) {
        // What is set stays for longer, at the price of smaller type.
        const double least =
            scale * (diagram.nodes[sizes.size() - 1].isSet ? 0.8 * leastZoom : leastZoom);
        DiagramLayout layout = layOutFirst(diagram, sizes, room, 1.35 * scale);
        if (layout.zoom >= least || sizes.size() <= 2) {
            return layout;
        }
    }
}

} // namespace icr::ui
