#include "ui/person/plan/DiagramPainting.h"

#include "ui/graph/GraphPainting.h"
#include "ui/person/plan/DiagramLayout.h"

#include <QObject>
#include <QPainter>
#include <ranges>

namespace icr::ui {
namespace {

void paintDiagramNode(QPainter& painter, const ActionDiagram::Node& node, const NodeBox& box,
                      const Colors& colors)
{
    const Ink ink = node.role == CausalRole::Outcome ? Ink::Text : inkOf(node.role, false);
    painter.setPen(node.isSet ? QPen(colors.accent, 2.5)
                              : QPen(colors.of(ink), node.role == CausalRole::Outcome ? 1.8 : 1.1));
    painter.setBrush(colors.tint(ink, node.role == CausalRole::Outcome ? 0.04 : 0.09));
    painter.drawRoundedRect(box.rect, box.radius, box.radius);

    const QRectF inside = box.rect.adjusted(diagramNodePadding, 3, -diagramNodePadding, -5);
    painter.setPen(colors.text);
    painter.setFont(diagramNameFont());
    painter.drawText(inside, Qt::TextDontClip, node.name);
    painter.setFont(diagramChangeFont());
    painter.drawText(inside.adjusted(0, 16, 0, 0), Qt::TextDontClip, node.change);

    painter.setPen(Qt::NoPen);
    const QColor after =
        node.isSet ? colors.accent : colors.of(node.role == CausalRole::Outcome ? Ink::Good : ink);
    for (const auto& [top, share, color] :
         {std::tuple(inside.bottom() - 9, node.before, colors.tint(Ink::Muted, 0.7)),
          {inside.bottom() - 4, node.after, after}}) {
        painter.setBrush(colors.tint(Ink::Muted, 0.2));
        painter.drawRoundedRect(QRectF(inside.left(), top, inside.width(), 4), 2, 2);
        painter.setBrush(color);
        painter.drawRoundedRect(
            QRectF(inside.left(), top, std::max(3.0, share * inside.width()), 4), 2, 2);
    }
}

QString foldedInWords(const ActionDiagram& diagram, std::size_t shown)
{
    QStringList parts;
    if (shown < diagram.nodes.size()) {
        parts << QObject::tr("%1 more changed").arg(diagram.nodes.size() - shown);
    }
    if (diagram.untouched > 0) {
        parts << QObject::tr("%1 untouched").arg(diagram.untouched);
    }
    return parts.isEmpty() ? QString() : QObject::tr("Not shown: %1.").arg(parts.join(", "));
}

} // namespace

void paintDiagram(QPainter& painter, const QRectF& room, const ActionDiagram& diagram,
                  const Look& look, bool keyed)
{
    if (diagram.nodes.empty()) {
        return;
    }
    const Colors& colors = look.colors;
    const QFont small = graphTypeface(11 * look.scale, QFont::Normal);
    const bool cuts =
        std::ranges::any_of(diagram.effects | std::views::join,
                            [&](std::size_t effect) { return diagram.nodes[effect].isSet; });
    const QString key = !keyed ? QString()
                               : QObject::tr("Blue: steps. Bars: before, after. ") +
                                     (cuts ? QObject::tr("×: a step overrides this cause. ") : "");
    constexpr int keyFlags = Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap;
    const double keyHeight =
        QFontMetricsF(small).boundingRect(room, keyFlags, key + foldedInWords(diagram, 0)).height();
    const QRectF space = room.adjusted(4, 4, -4, -keyHeight - 8);
    const DiagramLayout layout = layOutDiagram(diagram, space.size(), look.scale);

    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.setFont(small);
    painter.setPen(colors.muted);
    painter.drawText(room, keyFlags, (key + foldedInWords(diagram, layout.boxes.size())).trimmed());
    GraphGeometry geometry{layout.boxes};
    for (const auto& [from, to] : layout.arrows) {
        geometry.curves.push_back(routeBetween(layout.boxes, nodeAt(from), nodeAt(to), 0));
    }
    painter.setTransform(fitting(geometry.bounds(), space, layout.zoom), true);
    for (std::size_t at = 0; const Curve& curve : geometry.curves) {
        if (diagram.nodes[layout.arrows[at++].to].isSet) {
            paintCutEdge(painter, curve, {colors});
        } else {
            paintEdge(painter, curve, EdgeType::Directed, QPen(colors.muted, 1.5), colors, 9);
        }
    }
    for (std::size_t at = 0; at < layout.boxes.size(); ++at) {
        paintDiagramNode(painter, diagram.nodes[at], layout.boxes[at], colors);
    }
    painter.restore();
}

} // namespace icr::ui
