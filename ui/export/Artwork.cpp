#include "ui/export/Artwork.h"

#include "ui/charts/FigureChart.h"

#include <QPainter>

namespace icr::ui {

Artwork artworkOf(Figure figure)
{
    const auto held = std::make_shared<const Figure>(std::move(figure));
    return {.title = held->title,
            .paint = [held](QPainter& painter,
                            const QRectF& area) { paintFigure(painter, area, *held, Look()); },
            .csv = [held] { return figureAsCsv(*held); }};
}

QImage renderImage(const Artwork& artwork, double dotsPerInch)
{
    const double zoom = dotsPerInch / 96;
    QImage image((artwork.size * zoom).toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(zoom, zoom);
    artwork.paint(painter, QRectF(QPointF(), artwork.size));
    return image;
}

} // namespace icr::ui
