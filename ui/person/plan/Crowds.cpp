#include "ui/person/plan/Crowds.h"

#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {
namespace {

constexpr int crowdSide = 10;

/// A chance short of certainty leaves someone out, and one above zero someone in.
int peopleOf(double chance)
{
    constexpr double rounding = 1e-9;
    return std::clamp(qRound(100 * chance), chance > 0.005 ? 1 : 0,
                      chance < 1 - rounding ? 99 : 100);
}

QString countInWords(const Crowd& crowd)
{
    return crowd.chance ? percent(*crowd.chance, 0).remove('%') : "…";
}

void paintPerson(QPainter& painter, const QRectF& place, const QColor& color)
{
    const double size = place.width();
    painter.setBrush(color);
    if (size < 11) {
        return painter.drawEllipse(place.center(), 0.4 * size, 0.4 * size);
    }
    painter.drawEllipse(place.topLeft() + QPointF(0.5, 0.24) * size, 0.19 * size, 0.19 * size);
    painter.drawChord(
        QRectF(place.topLeft() + QPointF(0.14, 0.47) * size, QSizeF(0.72, 0.9) * size), 0,
        180 * 16);
}

} // namespace

void paintCrowds(QPainter& painter, const QRectF& room, const std::vector<Crowd>& crowds,
                 const Look& look)
{
    if (crowds.empty()) {
        return;
    }
    const Colors& colors = look.colors;
    const double column = room.width() / static_cast<double>(crowds.size());
    const double line = 16 * look.scale;
    const double side =
        std::max(20.0, std::min(column - 14 * look.scale, room.height() - 2 * line - 3));
    const double cell = side / crowdSide;
    const int anyway = peopleOf(crowds.front().chance.value_or(0));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (double left = room.left(); const Crowd& crowd : crowds) {
        const int count = crowd.chance ? peopleOf(*crowd.chance) : 0;
        const QPointF corner(left + (column - side) / 2, room.top());
        painter.setPen(Qt::NoPen);
        for (int person = 0; person < crowdSide * crowdSide; ++person) {
            const int row = crowdSide - 1 - person / crowdSide;
            paintPerson(painter,
                        {corner + QPointF(person % crowdSide, row) * cell, QSizeF(cell, cell)},
                        person >= count ? colors.tint(Ink::Muted, 0.2)
                                        : colors.tint(Ink::Good, person < anyway ? 0.62 : 1));
        }
        const QRectF below(left, corner.y() + side + 2, column, line);
        painter.setPen(colors.text);
        painter.setFont(typeface(13 * look.scale, QFont::DemiBold));
        painter.drawText(below, Qt::AlignCenter | Qt::TextDontClip,
                         CrowdsView::tr("%1 of 100").arg(countInWords(crowd)));
        painter.setPen(colors.muted);
        painter.setFont(typeface(11 * look.scale));
        painter.drawText(below.translated(0, line - 1), Qt::AlignCenter | Qt::TextDontClip,
                         crowd.caption);
        left += column;
    }
    painter.restore();
}

CrowdsView::CrowdsView(const Theme& theme) : Spoken(*this, QAccessible::Chart), m_theme(theme)
{
    setAccessibleName(tr("100 people like this"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CrowdsView::setCrowds(std::vector<Crowd> crowds)
{
    if (crowds == m_crowds) {
        return;
    }
    m_crowds = std::move(crowds);
    QStringList words;
    for (const Crowd& crowd : m_crowds) {
        words << countInWords(crowd) + ' ' + crowd.caption;
    }
    setSpokenValue(words.join(", "));
    update();
}

void CrowdsView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintCrowds(painter, rect(), m_crowds, m_theme.look());
}

} // namespace icr::ui
