#include "ui/charts/Marks.h"

#include "ui/theme/Theme.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>
#include <ranges>
#include <span>

namespace icr::ui {
namespace {

QColor colorOf(const Series& series, const Look& look)
{
    QColor color = look.colors.of(series.ink);
    color.setAlphaF(static_cast<float>(series.opacity));
    return color;
}

void prepareMarker(QPainter& painter, const Series& series, const Look& look)
{
    const QColor color = colorOf(series, look);
    if (series.hollow || series.marker == Marker::Ring) {
        painter.setPen(QPen(color, (series.marker == Marker::Ring ? 2 : 1.3) * look.scale));
        painter.setBrush(Qt::NoBrush);
    } else {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
    }
}

void drawShape(QPainter& painter, Marker marker, QPointF centre, double scale)
{
    const double r = 3.6 * scale;
    const auto polygon = [&](const QList<QPointF>& corners) {
        painter.drawPolygon(QTransform(r, 0, 0, r, centre.x(), centre.y()).map(QPolygonF(corners)));
    };
    switch (marker) {
    case Marker::None:
        return;
    case Marker::Dot:
        return painter.drawEllipse(centre, 0.6 * r, 0.6 * r);
    case Marker::Circle:
        return painter.drawEllipse(centre, r, r);
    case Marker::Ring:
        return painter.drawEllipse(centre, 2.1 * r, 2.1 * r);
    case Marker::Diamond:
        return polygon({{0, -1.3}, {1.3, 0}, {0, 1.3}, {-1.3, 0}});
    case Marker::Triangle:
        return polygon({{0, -1.3}, {1.25, 0.9}, {-1.25, 0.9}});
    case Marker::DownTriangle:
        return polygon({{0, 1.3}, {1.25, -0.9}, {-1.25, -0.9}});
    case Marker::Square:
        return polygon({{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}});
    case Marker::Bar:
    case Marker::SideBar:
        return painter.drawRect(
            QRectF(centre.x() - 1.4 * r, centre.y() - 1.4 * r, 2.8 * r, 2.8 * r));
    }
}

void paintErrorBars(QPainter& painter, const Series& series, const Plot& plot, const Look& look)
{
    const QColor color = series.marker == Marker::Bar ? look.colors.text : colorOf(series, look);
    painter.setPen(QPen(color, look.scale));
    const QPointF cap(2.5 * look.scale, 0);
    for (const Datum& point : series.points) {
        if (!(point.error > 0) || !plot.contains(point)) {
            continue;
        }
        for (const double end : {point.y - point.error, point.y + point.error}) {
            const double possible = plot.showsShares ? std::clamp(end, 0.0, 1.0) : end;
            const QPointF tip = plot.place(point.x, std::clamp(possible, plot.y.min, plot.y.max));
            painter.drawLine(plot.place(point.x, point.y), tip);
            if (possible == end && plot.y.contains(end)) {
                painter.drawLine(tip - cap, tip + cap);
            }
        }
    }
}

/// On whichever side has more room.
void paintPointLabels(QPainter& painter, const Series& series, const Plot& plot, const Look& look)
{
    for (const Datum& point : series.points) {
        if (point.label.isEmpty() || !plot.contains(point)) {
            continue;
        }
        painter.setFont(typeface(12 * look.scale, QFont::DemiBold));
        const QPointF place = plot.place(point.x, point.y);
        QRectF tag(QPointF(), QFontMetricsF(painter.font()).size(0, point.label) + QSizeF(6, 0));
        tag.moveCenter(place);
        const double gap = 9 * look.scale;
        place.x() + gap + tag.width() < plot.area.right() ? tag.moveLeft(place.x() + gap)
                                                          : tag.moveRight(place.x() - gap);
        painter.fillRect(tag, look.colors.panel);
        painter.setPen(look.colors.of(series.ink));
        painter.drawText(tag, Qt::AlignCenter, point.label);
    }
}

void paintArrow(QPainter& painter, const Series& series, const Plot& plot, const Look& look)
{
    const QList<QPointF> ends = lineOf(series, plot.x, plot.y);
    if (ends.isEmpty()) {
        return;
    }
    const QLineF line(plot.place(ends.first().x(), ends.first().y()),
                      plot.place(ends.last().x(), ends.last().y()));
    if (line.length() < 6 * look.scale) {
        return;
    }
    const QPointF along = (line.p2() - line.p1()) / line.length() * look.scale;
    const QPointF aside(-along.y(), along.x());
    const QPointF point = line.p2() - (series.marker == Marker::None ? 0 : 4) * along;
    const QPolygonF head({point, point - 9 * along + 4 * aside, point - 9 * along - 4 * aside});
    // A pale edge keeps it readable on a shaded field.
    for (const QPen& pen : {QPen(look.colors.panel, 4 * look.scale), penOf(series, look)}) {
        painter.setPen(pen);
        painter.setBrush(pen.color());
        painter.drawLine(line.p1(), point - 8 * along);
        painter.setPen(QPen(pen.color(), pen.widthF() - 1.5 * look.scale));
        painter.drawPolygon(head);
    }
}

/// One cell's part at or above a level, and the points where its sides cross that level.
struct CellCut {
    QPolygonF inside;
    QPolygonF crossings;
};

CellCut cutCell(const Field& field, std::size_t column, std::size_t row, double level)
{
    const std::array<std::size_t, 5> columns{column, column + 1, column + 1, column, column};
    const std::array<std::size_t, 5> rows{row, row, row + 1, row + 1, row};
    const auto corner = [&](std::size_t at) {
        return QPointF(static_cast<double>(columns[at]), static_cast<double>(rows[at]));
    };
    CellCut cut;
    for (std::size_t side = 0; side < 4; ++side) {
        const double from = field.at(columns[side], rows[side]);
        const double to = field.at(columns[side + 1], rows[side + 1]);
        if (from >= level) {
            cut.inside << corner(side);
        }
        if ((from >= level) != (to >= level)) {
            const double share = std::isnan(from + to) ? 0.5 : (level - from) / (to - from);
            cut.crossings << corner(side) + share * (corner(side + 1) - corner(side));
            cut.inside << cut.crossings.last();
        }
    }
    return cut;
}

/// Marching squares, in grid units: the region at or above the level, and its edge.
struct Contour {
    QPainterPath region;
    QPainterPath edge;
};

Contour contourOf(const Field& field, double level)
{
    Contour contour;
    contour.region.setFillRule(Qt::WindingFill);
    for (std::size_t row = 0; row + 1 < field.rows(); ++row) {
        const auto above = [&](std::size_t column) {
            return int(field.at(column, row) >= level) + int(field.at(column, row + 1) >= level);
        };
        double run = 0;
        for (std::size_t column = 0; column < field.columns; ++column) {
            const int corners = column + 1 < field.columns ? above(column) + above(column + 1) : 0;
            if (corners == 4) {
                ++run;
                continue;
            }
            if (run > 0) {
                contour.region.addRect(static_cast<double>(column) - run, static_cast<double>(row),
                                       run, 1);
                run = 0;
            }
            if (corners > 0) {
                const CellCut cut = cutCell(field, column, row, level);
                contour.region.addPolygon(cut.inside);
                contour.region.closeSubpath();
                for (qsizetype at = 1; at < cut.crossings.size(); at += 2) {
                    contour.edge.addPolygon(cut.crossings.mid(at - 1, 2));
                }
            }
        }
    }
    return contour;
}

} // namespace

QPen penOf(const Series& series, const Look& look)
{
    const bool dashed = series.stroke == Stroke::Dashed || series.stroke == Stroke::Dotted;
    QPen pen{colorOf(series, look), (dashed ? 1.3 : 2) * series.weight * look.scale,
             series.stroke == Stroke::Dotted ? Qt::DotLine
             : dashed                        ? Qt::DashLine
                                             : Qt::SolidLine,
             dashed || series.opacity < 1 ? Qt::FlatCap : Qt::RoundCap, Qt::RoundJoin};
    if (constexpr double period = 9; series.coverage < 1) {
        pen.setCapStyle(Qt::FlatCap);
        pen.setDashPattern({period * series.coverage, period * (1 - series.coverage)});
    }
    return pen;
}

void paintMarker(QPainter& painter, const Series& series, QPointF centre, const Look& look)
{
    prepareMarker(painter, series, look);
    drawShape(painter, series.marker, centre, look.scale);
}

QRectF barOf(const Series& series, const Datum& point, const Plot& plot)
{
    const double half = series.barWidth / 2;
    const QRectF bar =
        series.marker == Marker::Bar
            ? QRectF(plot.place(point.x - half, point.y), plot.place(point.x + half, point.base))
            : QRectF(plot.place(point.base, point.y + half), plot.place(point.x, point.y - half));
    return bar.normalized() & plot.area;
}

void paintMarks(QPainter& painter, const Series& series, const Plot& plot, const Look& look)
{
    if (series.stroke == Stroke::Arrow) {
        paintArrow(painter, series, plot, look);
    }
    prepareMarker(painter, series, look);
    const bool bars = series.marker == Marker::Bar || series.marker == Marker::SideBar;
    const bool tipOnly = series.stroke == Stroke::Arrow && !series.points.empty();
    for (const Datum& point : std::span(series.points).last(tipOnly ? 1 : series.points.size())) {
        if (bars && std::isfinite(point.x + point.y)) {
            painter.drawRect(barOf(series, point, plot));
        } else if (plot.contains(point)) {
            drawShape(painter, series.marker, plot.place(point.x, point.y),
                      look.scale * std::sqrt(series.weight * series.markerWeight));
        }
    }
    paintErrorBars(painter, series, plot, look);
    paintPointLabels(painter, series, plot, look);
}

void paintGuide(QPainter& painter, const Guide& guide, const Plot& plot, const Look& look)
{
    const bool level = guide.orientation == Qt::Horizontal;
    if (!(level ? plot.y : plot.x).contains(guide.value)) {
        return;
    }
    const QPointF end =
        level ? plot.place(plot.x.max, guide.value) : plot.place(guide.value, plot.y.min);
    const QPointF start =
        level ? plot.place(plot.x.min, guide.value) : plot.place(guide.value, plot.y.max);
    const QColor color = look.colors.of(guide.ink);
    painter.setPen(QPen(color, 1.2 * look.scale, Qt::DashLine));
    painter.drawLine(start, end);
    if (guide.label.isEmpty()) {
        return;
    }

    painter.setFont(typeface(11 * look.scale, QFont::Medium));
    const QString text = guide.draggable ? QObject::tr("%1 (drag)").arg(guide.label) : guide.label;
    QRectF tag(0, 0, QFontMetricsF(painter.font()).horizontalAdvance(text) + 12 * look.scale,
               17 * look.scale);
    tag.moveBottomRight(end);
    if (level) {
        // Below the line if there is room, since a front ends above its target.
        tag.translate(0, end.y() + tag.height() < plot.area.bottom() ? tag.height() : 0);
    } else {
        tag.moveLeft(
            std::max(plot.area.left(), std::min(end.x() - (guide.draggable ? tag.width() / 2 : 0),
                                                plot.area.right() - tag.width())));
    }
    if (guide.draggable) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawRoundedRect(tag, tag.height() / 2, tag.height() / 2);
    }
    painter.setPen(guide.draggable ? look.colors.panel : color);
    painter.drawText(tag, Qt::AlignCenter, text);
}

QColor bandColor(const Field& field, int band, const Colors& colors)
{
    return colors.tint(field.ink, 0.62 * band / (fieldBands - 1));
}

void paintField(QPainter& painter, const Field& field, const QRectF& area, const Look& look)
{
    if (field.columns < 2 || field.rows() < 2) {
        return;
    }
    const QTransform onto(area.width() / static_cast<double>(field.columns - 1), 0, 0,
                          -area.height() / static_cast<double>(field.rows() - 1), area.left(),
                          area.bottom());
    if (field.level) {
        painter.strokePath(
            onto.map(contourOf(field, *field.level).edge),
            QPen(look.colors.of(field.ink), 2 * look.scale, Qt::SolidLine, Qt::RoundCap));
        return;
    }
    std::vector<std::pair<QPointF, int>> edges;
    for (int band = 1; band < fieldBands; ++band) {
        const Contour contour = contourOf(field, double(band) / fieldBands);
        painter.fillPath(onto.map(contour.region), bandColor(field, band, look.colors));
        if (const int count = contour.edge.elementCount(); count > 0) {
            edges.emplace_back(onto.map(QPointF(contour.edge.elementAt(count / 4))), band);
        }
    }
    painter.setFont(typeface(10 * look.scale));
    painter.setPen(look.colors.text);
    QRectF last;
    for (const auto& [place, band] : edges | std::views::reverse) {
        const QRectF tag(place - QPointF(14, 7) * look.scale, QSizeF(28, 14) * look.scale);
        if (area.contains(tag) && !tag.intersects(last)) {
            painter.drawText(tag, Qt::AlignCenter, QString("%1%").arg(100 * band / fieldBands));
            last = tag;
        }
    }
}

} // namespace icr::ui
