#include "ui/export/ArtworkStyle.h"

#include <QRectF>
#include <algorithm>
#include <array>

namespace icr::ui {

Artwork styled(Artwork artwork, const ArtworkStyle& style)
{
    struct Preset {
        QSizeF millimetres;
        double heightWithPanels;
        double typePoints;
    };
    constexpr std::array<Preset, 3> presets{
        {{{85, 85}, 225, 7}, {{180, 100}, 150, 8}, {{240, 135}, 135, 12}}};
    if (style.layout != PageLayout::Standard) {
        const auto& [size, heightWithPanels, typePoints] =
            presets[static_cast<std::size_t>(style.layout) - 1];
        artwork.size = QSizeF(size.width(), artwork.hasPanels ? heightWithPanels : size.height()) *
                       pixelsPerMillimetre;
        // Panels share a page that cannot grow.
        artwork.typePoints = artwork.hasPanels ? std::min(typePoints, 10.0) : typePoints;
    }
    artwork.size = {style.width ? *style.width * pixelsPerMillimetre : artwork.size.width(),
                    style.height ? *style.height * pixelsPerMillimetre : artwork.size.height()};
    artwork.typePoints = style.typePoints ? style.typePoints : artwork.typePoints;
    artwork.title = style.title.value_or(artwork.title);
    artwork.caption = style.caption.value_or(artwork.caption);
    artwork.legend = style.legend;
    artwork.plain = artwork.plain ? std::optional(style.plain) : std::nullopt;
    artwork.x = artwork.xKind == AxisKind::Fixed ? AxisRange() : style.x;
    artwork.y = artwork.yKind == AxisKind::Fixed ? AxisRange() : style.y;
    return artwork;
}

Result<void> checkRoom(const Artwork& artwork)
{
    const QSizeF room = artwork.size * naturalTypePoints / typePointsOf(artwork);
    const double leastArea = artwork.hasPanels ? 200'000 : 50'000;
    if (artwork.typePoints &&
        (room.width() * room.height() < leastArea || std::min(room.width(), room.height()) < 170)) {
        return fail(
            "type of {} points leaves no room at this size; make it smaller, or the figure larger",
            *artwork.typePoints);
    }
    if (artwork.typePoints && artwork.fits && !artwork.fits({QPointF(), room}, artwork)) {
        return fail("the graph does not fit at this size in type of {} points, even when it is "
                    "laid out again; make the type smaller, or the figure larger",
                    *artwork.typePoints);
    }
    return {};
}

double typePointsOf(const Artwork& artwork)
{
    return artwork.typePoints.value_or(naturalTypePoints *
                                       std::clamp(artwork.size.width() / 440, 0.79, 1.0));
}

} // namespace icr::ui
