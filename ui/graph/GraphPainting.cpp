#include "ui/graph/GraphPainting.h"

#include <QFontMetricsF>
#include <QPainter>

namespace icr::ui {
namespace {

constexpr int centredText = Qt::AlignCenter | Qt::TextDontClip;

QPointF unitVector(QPointF vector)
{
    return vector / std::max(std::hypot(vector.x(), vector.y()), 1e-9);
}

void paintHead(QPainter& painter, QPointF tip, QPointF from, double length, const QColor& color)
{
    const QPointF back = unitVector(from - tip) * length;
    const QPointF side = QPointF(back.y(), -back.x()) * 0.42;
    const std::array corners{tip, tip + back + side, tip + 0.78 * back, tip + back - side};
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(corners.data(), static_cast<int>(corners.size()));
}

void paintLock(QPainter& painter, QPointF centre, const QColor& color)
{
    painter.setPen(QPen(color, 1.4));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(centre + QPointF(-2.7, -5.5), QSizeF(5.4, 9)), 2.7, 2.7);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(centre + QPointF(-4.7, -1.5), QSizeF(9.4, 7.2)), 1.4, 1.4);
}

void paintBadge(QPainter& painter, QPointF centre, Ink ink, const Colors& colors)
{
    painter.setPen(QPen(colors.panel, 1.5));
    painter.setBrush(colors.of(ink));
    painter.drawEllipse(centre, 7.5, 7.5);
    painter.setPen(QPen(colors.panel, 1.8, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre + QPointF(0, -3.4), centre + QPointF(0, 0.4));
    painter.drawLine(centre + QPointF(0, 3.3), centre + QPointF(0, 3.4));
}

void paintHalo(QPainter& painter, const NodeBox& box, const QPen& pen, const QBrush& brush)
{
    constexpr double reach = 4;
    painter.setPen(pen);
    painter.setBrush(brush);
    painter.drawRoundedRect(box.rect.adjusted(-reach, -reach, reach, reach), box.radius + reach,
                            box.radius + reach);
}

/// Arrows toward the outcome take the colour of its causes, and those away from it that of effects.
QColor colorOfArrow(const SketchNode& from, const SketchNode& to, const Colors& colors)
{
    if (to.role == CausalRole::Cause || to.role == CausalRole::Outcome) {
        return mix(colors.of(Ink::Cause), colors.muted, 0.25);
    }
    if (from.role == CausalRole::Effect || from.role == CausalRole::Outcome) {
        return mix(colors.of(Ink::Effect), colors.muted, 0.15);
    }
    return colors.tint(Ink::Muted, 0.8);
}

void paintSketchEdge(QPainter& painter, const Sketch& sketch, const SketchEdge& edge,
                     const Curve& curve, const GraphMarks& marks, const Look& look)
{
    const Colors& colors = look.colors;
    const ActionOverlay& action = marks.action;
    if (edge.type == EdgeType::Directed && action.set.contains(edge.to)) {
        paintCutEdge(painter, curve, look);
        return;
    }
    const SketchNode& from = *sketch.find(edge.from);
    QPen pen(colorOfArrow(from, *sketch.find(edge.to), colors), 1.4);
    if (marks.alarming.edges.contains(edge) || sketch.cyclicEdges().contains(edge)) {
        pen = QPen(colors.of(Ink::Danger), 2.4);
    } else if (edge.type != EdgeType::Directed) {
        pen = QPen(colors.of(Ink::Danger), 1.7, Qt::DashLine);
    } else if (!action.set.empty()) {
        const bool carries = action.touches(edge.from) ||
                             (from.role == CausalRole::Outcome && action.touches(edge.to));
        pen = carries ? QPen(pen.color(), 2.2) : QPen(colors.tint(Ink::Muted, 0.4), 1.2);
    } else if (const auto effect = marks.curves.find(edge); effect != marks.curves.end()) {
        pen.setWidthF(0.8 + 3.6 * effect->second.strength);
    }
    pen.setWidthF(pen.widthF() * look.scale);
    const bool selected = marks.selected.edges.contains(edge);
    if (selected || marks.hovered.edges.contains(edge)) {
        painter.strokePath(curve.path(), QPen(colors.tint(Ink::Accent, selected ? 0.4 : 0.18), 9,
                                              Qt::SolidLine, Qt::RoundCap));
    }
    paintEdge(painter, curve, edge.type, pen, colors, 8 + 1.5 * pen.widthF());
}

/// Each slides along its arrow to a place that is free. In a dense graph, there may be none.
void paintSigns(QPainter& painter, const Sketch& sketch, const GraphGeometry& geometry,
                const ArrowCurves& curves, const Colors& colors)
{
    std::vector<QPointF> taken;
    const auto isFree = [&](QPointF place) {
        return std::ranges::none_of(
                   taken, [&](QPointF other) { return (other - place).manhattanLength() < 19; }) &&
               std::ranges::none_of(geometry.boxes, [&](const NodeBox& box) {
                   return box.rect.adjusted(-5, -5, 5, 5).contains(place);
               });
    };
    for (std::size_t at = 0; at < geometry.curves.size(); ++at) {
        const SketchEdge& edge = sketch.edges()[at];
        const auto effect = curves.find(edge);
        if (effect == curves.end() || effect->second.strength == 0) {
            continue;
        }
        for (const double along : {0.42, 0.3, 0.56, 0.2, 0.68, 0.12}) {
            if (const QPointF place = geometry.curves[at].at(along); isFree(place)) {
                paintSign(painter, taken.emplace_back(place), effect->second.direction,
                          colorOfArrow(*sketch.find(edge.from), *sketch.find(edge.to), colors),
                          colors);
                break;
            }
        }
    }
}

void paintEmphasis(QPainter& painter, const SketchNode& node, const NodeBox& box,
                   const GraphMarks& marks, const Colors& colors)
{
    if (marks.alarming.variables.contains(node.id)) {
        paintHalo(painter, box, QPen(colors.of(Ink::Danger), 2), colors.tint(Ink::Danger, 0.25));
    } else if (marks.selected.variables.contains(node.id) || marks.action.set.contains(node.id)) {
        paintSetHalo(painter, box, colors);
    } else if (marks.hovered.variables.contains(node.id)) {
        paintHalo(painter, box, Qt::NoPen, colors.tint(Ink::Accent, 0.25));
    }
}

void paintSketchNode(QPainter& painter, const SketchNode& node, const NodeBox& box,
                     const GraphMarks& marks, const Look& look)
{
    const Colors& colors = look.colors;
    const bool isOutcome = node.role == CausalRole::Outcome;
    paintBox(painter, node, box, look);
    const bool faint = !marks.action.set.empty() && !isOutcome && !marks.action.touches(node.id);
    if (faint) {
        QColor veil = colors.panel;
        veil.setAlphaF(0.55F);
        painter.setPen(Qt::NoPen);
        painter.setBrush(veil);
        painter.drawRoundedRect(box.rect.adjusted(-2, -2, 2, 2), box.radius + 2, box.radius + 2);
    }
    if (node.locked) {
        paintLock(painter, {box.rect.left() + 18, box.rect.center().y()}, colors.muted);
    }
    const QColor ink = faint ? colors.muted : colors.text;
    painter.setPen(isOutcome && !node.latent ? colors.panel : ink);
    painter.drawText(box.rect.adjusted(node.locked ? lockWidth : 0, 0, 0, 0), centredText,
                     boxText(node));
    if (node.error) {
        paintBadge(painter, box.rect.topRight() + QPointF(-5, 3), Ink::Danger, colors);
    }
}

} // namespace

Ink inkOf(CausalRole role, bool locked)
{
    constexpr std::array inks{Ink::Outcome, Ink::Cause, Ink::Effect, Ink::Other};
    return locked ? Ink::Locked : inks[static_cast<std::size_t>(role)];
}

Ink inkOf(const SketchNode& node)
{
    return inkOf(node.role, node.locked);
}

void paintBox(QPainter& painter, const SketchNode& node, const NodeBox& box, const Look& look)
{
    const Colors& colors = look.colors;
    const Ink ink = inkOf(node);
    const double strength = ink == Ink::Outcome ? 1 : colors.dark ? 0.22 : 0.13;
    painter.setPen(
        QPen(colors.of(ink), 1.5 * look.scale, node.latent ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(node.latent ? colors.panel : colors.tint(ink, strength));
    painter.drawRoundedRect(box.rect, box.radius, box.radius);
}

void paintEdge(QPainter& painter, const Curve& curve, EdgeType type, QPen pen, const Colors& colors,
               double headLength)
{
    const bool headAtEnd = type != EdgeType::Undirected && type != EdgeType::Nondirected;
    const bool headAtStart = type == EdgeType::Bidirected;
    // The line stops inside a head, so that it does not blunt the tip.
    const auto headShare = [&](QPointF tip) {
        return std::min(0.45, 0.35 * headLength /
                                  std::max(curve.via.empty() ? QLineF(tip, curve.control).length()
                                                             : curve.path().length() / 2,
                                           1.0));
    };
    const Curve line = curve.part(headAtStart ? headShare(curve.start) : 0,
                                  headAtEnd ? 1 - headShare(curve.end) : 1);
    pen.setCapStyle(Qt::FlatCap);
    painter.strokePath(line.path(), pen);
    if (headAtEnd) {
        paintHead(painter, curve.end, curve.beforeEnd(), headLength, pen.color());
    }
    if (headAtStart) {
        paintHead(painter, curve.start, curve.afterStart(), headLength, pen.color());
    }
    const auto paintCircle = [&](QPointF end, QPointF inner) {
        const double radius = 0.38 * headLength;
        painter.setPen(QPen(pen.color(), pen.widthF()));
        painter.setBrush(colors.panel);
        painter.drawEllipse(end + unitVector(inner - end) * radius, radius, radius);
    };
    if (type == EdgeType::PartlyDirected || type == EdgeType::Nondirected) {
        paintCircle(curve.start, curve.afterStart());
    }
    if (type == EdgeType::Nondirected) {
        paintCircle(curve.end, curve.beforeEnd());
    }
}

void paintCutEdge(QPainter& painter, const Curve& curve, const Look& look)
{
    const QPen dashed(look.colors.tint(Ink::Muted, 0.6), 1.3 * look.scale, Qt::DashLine);
    paintEdge(painter, curve, EdgeType::Directed, dashed, look.colors, 8);
    const QPointF middle = curve.at(0.45);
    painter.setPen(Qt::NoPen);
    painter.setBrush(look.colors.panel);
    painter.drawEllipse(middle, 7, 7);
    painter.setPen(QPen(look.colors.of(Ink::Danger), 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(middle + QPointF(-4, -4), middle + QPointF(4, 4));
    painter.drawLine(middle + QPointF(-4, 4), middle + QPointF(4, -4));
}

void paintFailedTest(QPainter& painter, const Curve& curve, const Look& look, double badgeAt)
{
    QPen dotted(look.colors.of(Ink::Warning), 1.8 * look.scale, Qt::SolidLine, Qt::RoundCap);
    dotted.setDashPattern({0.1, 3});
    painter.strokePath(curve.path(), dotted);
    paintBadge(painter, curve.at(badgeAt), Ink::Warning, look.colors);
}

void paintSetHalo(QPainter& painter, const NodeBox& box, const Colors& colors)
{
    paintHalo(painter, box, QPen(colors.accent, 2), colors.panel);
}

void paintSign(QPainter& painter, QPointF centre, Trend direction, const QColor& color,
               const Colors& colors)
{
    const bool falls = direction == Trend::Falls;
    painter.setPen(QPen(color, 1.1));
    painter.setBrush(falls ? color : colors.panel);
    painter.drawEllipse(centre, 6.2, 6.2);
    QPainterPath sign(centre - QPointF(3.2, 0));
    if (direction == Trend::Free) {
        sign.cubicTo(centre + QPointF(-1, -5), centre + QPointF(1, 5), centre + QPointF(3.2, 0));
    } else {
        sign.lineTo(centre + QPointF(3.2, 0));
    }
    if (direction == Trend::Rises) {
        sign.moveTo(centre - QPointF(0, 3.2));
        sign.lineTo(centre + QPointF(0, 3.2));
    }
    painter.strokePath(sign, QPen(falls ? colors.panel : color, 1.5, Qt::SolidLine, Qt::RoundCap));
}

void paintGraph(QPainter& painter, const Sketch& sketch, const GraphGeometry& geometry,
                const GraphMarks& marks, const Look& look)
{
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    for (std::size_t at = 0; at < geometry.boxes.size(); ++at) {
        paintEmphasis(painter, sketch.nodes()[at], geometry.boxes[at], marks, look.colors);
    }
    for (std::size_t at = 0; at < geometry.curves.size(); ++at) {
        paintSketchEdge(painter, sketch, sketch.edges()[at], geometry.curves[at], marks, look);
    }
    paintSigns(painter, sketch, geometry, marks.curves, look.colors);
    painter.setFont(graphTypeface(14));
    for (std::size_t at = 0; at < geometry.boxes.size(); ++at) {
        paintSketchNode(painter, sketch.nodes()[at], geometry.boxes[at], marks, look);
    }

    painter.restore();
}

QRectF boundsOf(const GraphGeometry& geometry)
{
    return geometry.bounds().adjusted(-8, -8, 8, 8);
}

QTransform fitting(const QRectF& drawing, const QRectF& space, double mostZoom)
{
    const double zoom = std::max(1e-4, std::min({space.width() / drawing.width(),
                                                 space.height() / drawing.height(), mostZoom}));
    const QPointF shift = space.center() - zoom * drawing.center();
    return {zoom, 0, 0, zoom, shift.x(), shift.y()};
}

} // namespace icr::ui
