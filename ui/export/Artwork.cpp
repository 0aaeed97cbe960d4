#include "ui/export/Artwork.h"

#include "ui/charts/FigureChart.h"

namespace icr::ui {

Artwork artworkOf(Figure figure)
{
    const auto held = std::make_shared<const Figure>(std::move(figure));
    return {.title = held->title,
            .paint =
                [held](QPainter& painter, const QRectF& area) {
                    paintFigure(painter, area.adjusted(4, 2, -4, -4), *held, Look());
                },
            .csv = [held] { return held->csv.empty() ? figureAsCsv(*held) : held->csv; }};
}

} // namespace icr::ui
