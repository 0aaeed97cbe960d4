#include "ui/charts/Captions.h"

#include "ui/charts/Marks.h"
#include "ui/theme/Theme.h"

#include <QPainter>

namespace icr::ui {
namespace {

QFont titleFont(const Look& look)
{
    return typeface(13 * look.scale, QFont::DemiBold);
}

QFont smallFont(const Look& look)
{
    return typeface(11 * look.scale);
}

QRectF wrapped(const QString& text, const QFont& font, double left, double width)
{
    const QRectF room(left, 0, width, 10'000);
    const double height = QFontMetricsF(font).boundingRect(room, Qt::TextWordWrap, text).height();
    return {left, 0, width, text.isEmpty() ? 0 : height + 4};
}

} // namespace

Captions::Captions(const Figure& figure, const Look& look, QSizeF size)
    : m_figure(figure), m_look(look)
{
    const double margin = 8 * look.scale;
    const double width = size.width() - 2 * margin;
    // The corner is kept free for a view's export button.
    m_title =
        wrapped(figure.title, titleFont(look), margin, width - 24).translated(0, 5 * look.scale);
    m_note = wrapped(figure.note, smallFont(look), margin, width);
    m_note.moveBottom(size.height());

    for (const Field& field : figure.fields) {
        m_entries.push_back({field.level ? field.name : field.name + " 0–100%", nullptr, &field});
    }
    for (const Series& series : figure.series) {
        if (series.inLegend && !series.name.isEmpty() &&
            std::ranges::count(m_entries, series.name, &Entry::name) == 0) {
            m_entries.push_back({series.name, &series});
        }
    }
    if (!figure.keyed) {
        m_entries.clear();
    }
    const QFontMetricsF metrics(smallFont(look));
    QRectF last(margin, m_title.bottom(), 0, m_entries.empty() ? 0 : 17 * look.scale);
    for (Entry& entry : m_entries) {
        entry.name = metrics.elidedText(entry.name, Qt::ElideRight, width - keyWidth(entry));
        const double needed = keyWidth(entry) + metrics.horizontalAdvance(entry.name);
        const bool fits = last.width() == 0 || last.right() + needed <= margin + width;
        last = entry.area = {fits ? last.right() : margin, fits ? last.top() : last.bottom(),
                             needed + 12 * look.scale, last.height()};
    }
    m_headHeight = last.bottom();
}

double Captions::keyWidth(const Entry& entry) const
{
    const bool shaded = entry.field != nullptr && !entry.field->level;
    const bool lined = entry.field != nullptr || entry.series->stroke != Stroke::None;
    return m_look.scale * (shaded ? 45 : lined || entry.series->marker == Marker::Ring ? 23 : 15);
}

void Captions::paintKey(QPainter& painter, const Entry& entry) const
{
    QRectF key(0, 0, keyWidth(entry) - 5 * m_look.scale, 9 * m_look.scale);
    key.moveCenter({entry.area.left() + key.width() / 2, entry.area.center().y()});
    const QLineF line(key.left(), key.center().y(), key.right(), key.center().y());
    if (entry.series != nullptr) {
        if (entry.series->stroke != Stroke::None) {
            painter.setPen(penOf(*entry.series, m_look));
            painter.drawLine(line);
        }
        paintMarker(painter, *entry.series, key.center(), m_look);
    } else if (entry.field->level) {
        painter.setPen(penOf({.ink = entry.field->ink}, m_look));
        painter.drawLine(line);
    } else {
        for (int band = 0; band < fieldBands; ++band) {
            painter.fillRect(key.adjusted(band * key.width() / fieldBands, 0, 0, 0),
                             bandColor(*entry.field, band, m_look.colors));
        }
        painter.setPen(m_look.colors.border);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(key);
    }
}

void Captions::paint(QPainter& painter) const
{
    painter.setPen(m_look.colors.text);
    painter.setFont(titleFont(m_look));
    painter.drawText(m_title, Qt::TextWordWrap, m_figure.title);
    painter.setFont(smallFont(m_look));
    painter.setPen(m_look.colors.muted);
    painter.drawText(m_note, Qt::TextWordWrap, m_figure.note);
    for (const Entry& entry : m_entries) {
        paintKey(painter, entry);
        painter.setPen(m_look.colors.text);
        painter.drawText(entry.area.adjusted(keyWidth(entry), 0, 0, 0), Qt::AlignVCenter,
                         entry.name);
    }
}

} // namespace icr::ui
