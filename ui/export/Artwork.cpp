#include "ui/export/Artwork.h"

#include "ui/charts/FigureChart.h"

namespace icr::ui {

Artwork artworkOf(Figure figure)
{
    const auto held = std::make_shared<const Figure>(std::move(figure));
    return {.title = held->title,
            .paint = [held](QPainter& painter,
                            const QRectF& area) { paintFigure(painter, area, *held, Look()); },
            .csv = [held] { return figureAsCsv(*held); }};
}

} // namespace icr::ui
