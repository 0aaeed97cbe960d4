#include "ui/export/Artwork.h"

#include "ui/theme/Theme.h"

#include <QPainter>

namespace icr::ui {

QRectF paintHeadAndFoot(QPainter& painter, const QRectF& page, const Artwork& artwork)
{
    constexpr double margin = 8;
    QRectF room = page.adjusted(margin, margin, -margin, -margin / 2);
    QRectF used;
    painter.save();
    if (!artwork.title.isEmpty()) {
        painter.setFont(typeface(13, QFont::DemiBold));
        painter.setPen(lightColors().text);
        painter.drawText(room, Qt::TextWordWrap | Qt::TextDontClip, artwork.title, &used);
        room.setTop(used.bottom() + 2);
    }
    if (!artwork.caption.isEmpty()) {
        painter.setFont(typeface(11));
        painter.setPen(lightColors().muted);
        painter.drawText(room, Qt::AlignBottom | Qt::TextWordWrap | Qt::TextDontClip,
                         artwork.caption, &used);
        room.setBottom(used.top() - 4);
    }
    painter.restore();
    return room;
}

} // namespace icr::ui
