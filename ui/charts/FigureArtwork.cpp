#include "ui/charts/FigureArtwork.h"

#include "ui/charts/FigureChart.h"

#include <QPainter>

namespace icr::ui {
namespace {

/// In one column of a paper the type shrinks, but not below 6.5 points.
void paintToFit(QPainter& painter, const QRectF& area, const Figure& figure)
{
    const double scale = std::clamp(area.width() / 440, 0.79, 1.0);
    painter.save();
    painter.translate(area.topLeft());
    painter.scale(scale, scale);
    paintFigure(painter, QRectF(QPointF(), area.size() / scale).adjusted(4, 2, -4, -4), figure,
                Look());
    painter.restore();
}

} // namespace

Artwork artworkOf(Figure figure)
{
    const auto held = std::make_shared<const Figure>(std::move(figure));
    return {.title = held->title,
            .paint =
                [held](QPainter& painter, const QRectF& area, const QString& title) {
                    Figure titled = *held;
                    titled.title = title;
                    paintToFit(painter, area, titled);
                },
            .csv = [held] { return held->csv.empty() ? figureAsCsv(*held) : held->csv; }};
}

} // namespace icr::ui
