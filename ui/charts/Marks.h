#pragma once

#include "ui/charts/Scale.h"

#include <QPen>

class QPainter;

namespace icr::ui {

// What Qt Charts lacks or is too slow for.

QPen penOf(const Series& series, const Look& look);
void paintMarker(QPainter& painter, const Series& series, QPointF centre, const Look& look);
/// Markers, bars, error bars and arrows, but not lines.
void paintMarks(QPainter& painter, const Series& series, const Plot& plot, const Look& look);
void paintGuide(QPainter& painter, const Guide& guide, const Plot& plot, const Look& look);

/// Where a bar is drawn, cut to the plot.
QRectF barOf(const Series& series, const Datum& point, const Plot& plot);

inline constexpr int fieldBands = 10;
QColor bandColor(const Field& field, int band, const Colors& colors);
void paintField(QPainter& painter, const Field& field, const QRectF& area, const Look& look);

} // namespace icr::ui
