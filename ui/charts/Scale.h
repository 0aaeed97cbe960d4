#pragma once

#include "ui/charts/Figure.h"

#include <QRectF>

namespace icr::ui {

struct Tick {
    double value = 0;
    QString label;

    bool operator==(const Tick&) const = default;
};

/// The range that an axis shows. It is never empty.
struct Scale {
    double min = 0;
    double max = 1;

    bool operator==(const Scale&) const = default;
    double shareOf(double value) const { return (value - min) / (max - min); }
    bool contains(double value) const
    {
        return shareOf(value) >= -1e-9 && shareOf(value) <= 1 + 1e-9;
    }
};

/// Of x for Qt::Horizontal. Where the axis leaves it open, it holds all data with a little room.
Scale scaleOf(const Figure& figure, Qt::Orientation direction);

/// Rising, with distinct labels. Round numbers are about `wanted` many.
std::vector<Tick> ticksOf(const FigureAxis& axis, Scale scale, double wanted);

/// Between data and the place where it is drawn.
struct Plot {
    QRectF area;
    Scale x;
    Scale y;
    /// Error bars then end at 0 and at 1.
    bool showsShares = false;

    QPointF place(double atX, double atY) const
    {
        return {area.left() + x.shareOf(atX) * area.width(),
                area.bottom() - y.shareOf(atY) * area.height()};
    }
    QPointF valueAt(QPointF place) const
    {
        return {x.min + (place.x() - area.left()) / area.width() * (x.max - x.min),
                y.min + (area.bottom() - place.y()) / area.height() * (y.max - y.min)};
    }
    bool contains(const Datum& point) const { return x.contains(point.x) && y.contains(point.y); }
};

/// The corners of a series' line, cut to the scales, since SVG export cannot clip.
QList<QPointF> lineOf(const Series& series, Scale x, Scale y);

} // namespace icr::ui
