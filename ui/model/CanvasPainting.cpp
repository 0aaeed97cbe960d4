#include "ui/model/CanvasPainting.h"

#include "ui/graph/GraphPainting.h"
#include "ui/theme/Theme.h"

#include <QCoreApplication>
#include <QPainter>

#include <cmath>

namespace icr::ui {

void paintDots(QPainter& painter, const QRectF& area, const QColor& color)
{
    const double zoom = painter.transform().m11();
    const double pitch = 24 * std::exp2(std::max(0.0, std::ceil(std::log2(0.75 / zoom))));
    const QRectF shown = painter.transform().inverted().mapRect(area);
    QPolygonF dots;
    for (auto row = qint64(shown.top() / pitch); double(row) * pitch < shown.bottom(); ++row) {
        for (auto at = qint64(shown.left() / pitch); double(at) * pitch < shown.right(); ++at) {
            dots << QPointF(double(at) * pitch, double(row) * pitch);
        }
    }
    painter.setPen(QPen(color, 0));
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawPoints(dots);
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintRefusedArrow(QPainter& painter, const NodeBox& cause, const NodeBox& effect,
                       const Colors& colors)
{
    paintEdge(painter, curveBetween(cause, effect, 24), EdgeType::Directed,
              QPen(colors.of(Ink::Danger), 2, Qt::DashLine), colors, 11);
}

void paintHandle(QPainter& painter, QPointF centre, const Colors& colors)
{
    painter.setPen(QPen(colors.panel, 1.5));
    painter.setBrush(colors.accent);
    painter.drawEllipse(centre, 9, 9);
    const Curve arrow{centre - QPointF(5, 0), centre - QPointF(4, 0), centre + QPointF(5.5, 0)};
    paintEdge(painter, arrow, EdgeType::Directed, painter.pen(), colors, 7);
}

void paintInvitation(QPainter& painter, const QRectF& space, const Look& look)
{
    const QFont usual = painter.font();
    painter.setFont(typeface(18 * look.scale, QFont::DemiBold));
    painter.setPen(look.colors.text);
    painter.drawText(space.adjusted(0, 0, 0, -space.height() / 2 - 4),
                     Qt::AlignHCenter | Qt::AlignBottom,
                     QCoreApplication::translate("Canvas", "Double-click to add a variable"));
    painter.setFont(usual);
    painter.setPen(look.colors.muted);
    painter.drawText(space.adjusted(0, space.height() / 2 + 4, 0, 0),
                     Qt::AlignHCenter | Qt::TextWordWrap,
                     QCoreApplication::translate(
                         "Canvas", "Then drag from a cause to its effect, and mark the outcome."));
}

void paintMessage(QPainter& painter, const QRect& widget, const QString& text, Ink ink,
                  const Colors& colors)
{
    constexpr int flags = Qt::AlignHCenter | Qt::TextWordWrap;
    const QRectF box = painter.boundingRect(widget.adjusted(40, 14, -40, 0), flags, text);
    painter.setPen(colors.of(ink));
    painter.setBrush(colors.tint(ink));
    painter.drawRoundedRect(box.adjusted(-12.5, -6.5, 12.5, 6.5), 6, 6);
    painter.setPen(colors.text);
    painter.drawText(box, flags, text);
}

void paintFocusFrame(QPainter& painter, const QRectF& widget, const Colors& colors)
{
    painter.setPen(colors.accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(widget.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
}

} // namespace icr::ui
