#include "ui/model/suggest/SuggestedLinks.h"

#include "ui/graph/GraphPainting.h"
#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {

std::vector<SuggestedLink> linksFor(std::span<const SuggestedArrow> arrows, const Sketch& sketch,
                                    const std::vector<NodeBox>& boxes)
{
    constexpr std::size_t mostRouted = 100;
    std::vector<SuggestedLink> links;
    for (const auto& [edge, support] : arrows) {
        if (sketch.find(edge.from) == nullptr || sketch.find(edge.to) == nullptr ||
            boxes.size() != sketch.nodes().size()) {
            return {};
        }
        const NodeId from = sketch.nodeOf(edge.from);
        const NodeId to = sketch.nodeOf(edge.to);
        const Curve curve = links.size() < mostRouted
                                ? routeBetween(boxes, from, to, 0)
                                : curveBetween(boxes[indexOf(from)], boxes[indexOf(to)], 0);
        constexpr std::array places{0.5, 0.35, 0.65, 0.22, 0.78};
        const auto* clear = std::ranges::find_if(places, [&](double t) {
            return std::ranges::none_of(links,
                                        [&](const SuggestedLink& other) {
                                            const QPointF apart = other.badge - curve.at(t);
                                            return std::abs(apart.x()) < 40 &&
                                                   std::abs(apart.y()) < 18;
                                        }) &&
                   std::ranges::none_of(
                       boxes, [&](const NodeBox& box) { return box.distanceTo(curve.at(t)) < 14; });
        });
        links.push_back({curve, curve.at(clear == places.end() ? 0.5 : *clear)});
    }
    return links;
}

void paintSuggestedArrow(QPainter& painter, const SuggestedLink& link, const SuggestedArrow& arrow,
                         bool hovered, const Colors& colors)
{
    const QColor color =
        mix(colors.panel, colors.accent, hovered ? 1 : 0.25 + 0.35 * arrow.support);
    paintEdge(painter, link.curve, arrow.edge.type, QPen(color, hovered ? 2.4 : 1.6, Qt::DashLine),
              colors, 11);
}

void paintSupport(QPainter& painter, const SuggestedLink& link, const SuggestedArrow& arrow,
                  bool hovered, const Colors& colors)
{
    const bool open = arrow.edge.type != EdgeType::Directed;
    const double width = open ? 46 : 36;
    const QRectF box(link.badge - QPointF(width / 2, 8), QSizeF(width, 16));
    const Ink ink = open ? Ink::Warning : Ink::Accent;
    painter.save();
    painter.setPen(QPen(mix(colors.panel, colors.of(ink), hovered ? 1 : 0.5), 1));
    painter.setBrush(hovered ? colors.tint(ink) : colors.panel);
    painter.drawRoundedRect(box, 8, 8);
    painter.setFont(graphTypeface(10));
    painter.setPen(colors.of(ink));
    painter.drawText(box, Qt::AlignCenter, percent(arrow.support, 0) + (open ? " ?" : ""));
    painter.restore();
}

QString suggestionInWords(const SuggestedArrow& arrow, const Sketch& sketch)
{
    return QString("%1 %2 %3 (%4)")
        .arg(shownName(*sketch.find(arrow.edge.from)),
             arrow.edge.type == EdgeType::Directed ? "→" : "—",
             shownName(*sketch.find(arrow.edge.to)), percent(arrow.support, 0));
}

} // namespace icr::ui
