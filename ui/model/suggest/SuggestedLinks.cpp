#include "ui/model/suggest/SuggestedLinks.h"

#include "ui/graph/GraphPainting.h"
#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {

namespace {

/// The clear place nearest to the middle of the curve, or else the one that hides least.
QPointF badgePlace(const Curve& curve, std::span<const SuggestedLink> others,
                   const std::vector<NodeBox>& boxes)
{
    QPointF best;
    double leastHidden = std::numeric_limits<double>::infinity();
    for (const double along : {0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82}) {
        const QPointF place = curve.at(along);
        double hidden = 0;
        for (const SuggestedLink& other : others) {
            const QPointF apart = other.badge - place;
            hidden +=
                std::max(0.0, 42 - std::abs(apart.x())) * std::max(0.0, 18 - std::abs(apart.y()));
        }
        for (const NodeBox& box : boxes) {
            hidden += 36 * std::max(0.0, 14 - box.distanceTo(place));
        }
        if (hidden == 0) {
            return place;
        }
        if (hidden < leastHidden) {
            leastHidden = hidden;
            best = place;
        }
    }
    return best;
}

} // namespace

std::vector<SuggestedLink> linksFor(std::span<const SuggestedArrow> arrows, const Sketch& sketch,
                                    const std::vector<NodeBox>& boxes)
{
    constexpr std::size_t mostRouted = 100;
    std::vector<SuggestedLink> links;
    for (const auto& [edge, support, required] : arrows) {
        if (sketch.find(edge.from) == nullptr || sketch.find(edge.to) == nullptr ||
            boxes.size() != sketch.nodes().size()) {
            return {};
        }
        const NodeId from = sketch.nodeOf(edge.from);
        const NodeId to = sketch.nodeOf(edge.to);
        const Curve curve = links.size() < mostRouted
                                ? routeBetween(boxes, from, to, 0)
                                : curveBetween(boxes[indexOf(from)], boxes[indexOf(to)], 0);
        links.push_back({curve, badgePlace(curve, links, boxes)});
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
    painter.drawText(box, Qt::AlignCenter,
                     (arrow.required ? QObject::tr("set") : percent(arrow.support, 0)) +
                         (open ? " ?" : ""));
    painter.restore();
}

QString suggestionInWords(const SuggestedArrow& arrow, const Sketch& sketch)
{
    return QString("%1 %2 %3 (%4)")
        .arg(shownName(*sketch.find(arrow.edge.from)),
             arrow.edge.type == EdgeType::Directed ? "→" : "—",
             shownName(*sketch.find(arrow.edge.to)),
             arrow.required ? QObject::tr("required by you") : percent(arrow.support, 0));
}

} // namespace icr::ui
