#include "ui/charts/FigureArtwork.h"

#include "ui/charts/Captions.h"
#include "ui/charts/FigureChart.h"

#include <QPainter>

#include <memory>

namespace icr::ui {
namespace {

AxisKind kindOf(const Figure& figure, const FigureAxis& axis)
{
    // A field spans the plot from corner to corner.
    return !axis.categories.isEmpty() || !figure.fields.empty() ? AxisKind::Fixed
           : axis.percent                                       ? AxisKind::Share
                                                                : AxisKind::Number;
}

void applyRange(FigureAxis& axis, AxisRange range)
{
    if (range.min || range.max) {
        axis.min = range.min ? range.min : axis.min;
        axis.max = range.max ? range.max : axis.max;
        axis.ticks.clear();
    }
}

void paintPanels(QPainter& painter, const QRectF& room, const std::vector<Figure>& panels,
                 AxisRange shares)
{
    const double aspect = room.width() / room.height();
    const std::size_t columns = aspect < 0.7 ? 1 : aspect > 3 ? panels.size() : 2;
    const std::size_t rows = (panels.size() + columns - 1) / columns;
    const QSizeF size(room.width() / static_cast<double>(columns),
                      room.height() / static_cast<double>(rows));
    for (std::size_t at = 0; at < panels.size(); ++at) {
        const std::size_t row = at / columns;
        Figure panel = panels[at];
        panel.title = QString("(%1) %2").arg(QChar(static_cast<char16_t>(u'a' + at)), panel.title);
        panel.note.clear();
        panel.keyed = false;
        panel.x.title = row + 1 == rows ? panel.x.title : QString();
        applyRange(panel.y, panel.y.percent ? shares : AxisRange());
        paintFigure(painter,
                    {room.topLeft() + QPointF(static_cast<double>(at % columns) * size.width(),
                                              static_cast<double>(row) * size.height()),
                     size},
                    panel, Look());
    }
}

} // namespace

Artwork artworkOf(Figure figure)
{
    for (Guide& guide : figure.guides) {
        guide.draggable = false;
    }
    const auto held = std::make_shared<const Figure>(std::move(figure));
    return {.title = held->title,
            .paint =
                [held](QPainter& painter, const QRectF& area, const Artwork& artwork) {
                    Figure shown = *held;
                    shown.title = artwork.title;
                    shown.note = artwork.caption;
                    shown.keyed = artwork.legend;
                    applyRange(shown.x, artwork.x);
                    applyRange(shown.y, artwork.y);
                    paintFigure(painter, area.adjusted(4, 2, -4, -4), shown, Look());
                },
            .csv = [held] { return held->csv.empty() ? figureAsCsv(*held) : held->csv; },
            .caption = held->note,
            .xKind = kindOf(*held, held->x),
            .yKind = kindOf(*held, held->y)};
}

Artwork artworkOf(const Figure& whole, std::vector<Figure> panels)
{
    return {.title = whole.title,
            .size = QSizeF(180, 150) * pixelsPerMillimetre,
            .paint =
                [panels = std::move(panels)](QPainter& painter, const QRectF& area,
                                             const Artwork& artwork) {
                    const Figure frame{.title = artwork.title,
                                       .series = seriesOfAll(panels),
                                       .note = artwork.caption,
                                       .keyed = artwork.legend};
                    const QRectF page = area.adjusted(4, 2, -4, -4);
                    const Captions captions(frame, Look(), page.size());
                    painter.save();
                    painter.translate(page.topLeft());
                    captions.paint(painter);
                    painter.restore();
                    paintPanels(
                        painter,
                        page.adjusted(0, captions.headHeight(), 0, -captions.footHeight() - 2),
                        panels, artwork.y);
                },
            .csv = [csv = whole.csv] { return csv; },
            .caption = whole.note,
            .yKind = AxisKind::Share,
            .hasPanels = true};
}

} // namespace icr::ui
