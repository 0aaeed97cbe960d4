#include "ui/person/plan/Crowds.h"

#include "ui/widgets/Words.h"

#include <QPainter>
#include <numeric>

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

std::array<QColor, 4> fatesIn(const Colors& colors)
{
    return {colors.of(Ink::Good), colors.tint(Ink::Good, 0.4), colors.of(Ink::Danger),
            colors.tint(Ink::Muted, 0.24)};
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

void paintCrowds(QPainter& painter, const QRectF& room, const std::vector<Crowd>& crowds,
                 const Look& look)
{
    const auto fates = fatesIn(look.colors);
    const double column =
        room.width() / static_cast<double>(std::max<std::size_t>(crowds.size(), 1));
    const double line = 20 * look.scale;
    const double side = std::max(20.0, std::min(column - 14 * look.scale, room.height() - line));
    const double cell = side / crowdSide;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (double left = room.left(); const Crowd& crowd : crowds) {
        std::array ends = crowdCounts(crowd);
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        const QPointF corner(left + (column - side) / 2, room.bottom() - side);
        painter.setPen(Qt::NoPen);
        for (int person = 0; person < crowdSide * crowdSide && !crowd.caption.isEmpty(); ++person) {
            const int row = crowdSide - 1 - person / crowdSide;
            const auto fate = static_cast<std::size_t>(
                std::ranges::find_if(ends, [&](int end) { return person < end; }) - ends.begin());
            paintPerson(painter,
                        {corner + QPointF(person % crowdSide, row) * cell, QSizeF(cell, cell)},
                        fates[fate]);
        }
        painter.setPen(look.colors.text);
        painter.setFont(typeface(std::min(13 * look.scale, column / 8.5), QFont::DemiBold));
        painter.drawText(QRectF(left, corner.y() - line, column, line),
                         Qt::AlignHCenter | Qt::TextDontClip, crowd.caption);
        left += column;
    }
    painter.restore();
}

void paintCrowdKey(QPainter& painter, const QRectF& room, const Look& look)
{
    const double pixels = std::min({12 * look.scale, room.width() / 16, room.height() / 7});
    QRectF line(room.left(), room.center().y() - 3.6 * pixels, room.width(), 1.45 * pixels);
    constexpr int flags = Qt::AlignVCenter | Qt::TextDontClip;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(typeface(pixels, QFont::DemiBold));
    painter.setPen(look.colors.muted);
    painter.drawText(line, flags, CrowdsView::tr("100 people like this"));
    painter.setFont(typeface(pixels));
    const auto fates = fatesIn(look.colors);
    for (const std::size_t fate : {0U, 2U, 1U, 3U}) {
        line.translate(0, line.height());
        painter.setPen(Qt::NoPen);
        painter.setBrush(fates[fate]);
        painter.drawEllipse(QPointF(line.left() + 0.4 * pixels, line.center().y()), 0.38 * pixels,
                            0.38 * pixels);
        painter.setPen(look.colors.muted);
        painter.drawText(line.adjusted(1.2 * pixels, 0, 0, 0), flags,
                         crowdKinds()[static_cast<qsizetype>(fate)]);
    }
    painter.restore();
}

} // namespace

std::vector<Crowd> crowdsOf(const ShownPlan& shown)
{
    const double accepted = shown.appraisal.score < shown.person->context().threshold ? 0 : 1;
    std::vector<Crowd> crowds{{CrowdsView::tr("As things are"), shown.appraisal.favourable,
                               accepted, accepted * shown.appraisal.favourable},
                              {CrowdsView::tr("With this plan")}};
    if (shown.source != PlanSource::Pending) {
        crowds.back() = {crowds.back().caption, shown.plan().improvement.value,
                         shown.plan().acceptance.value, shown.acceptedAndWell};
    }
    return crowds;
}

QString inHundred(double chance)
{
    return percent(chance, 0).remove('%');
}

QStringList crowdKinds()
{
    return {CrowdsView::tr("accepted, and turns out well"),
            CrowdsView::tr("rejected, yet turns out well"),
            CrowdsView::tr("accepted, but turns out badly"),
            CrowdsView::tr("rejected, and turns out badly")};
}

std::array<int, 4> crowdCounts(const Crowd& crowd)
{
    const int well = peopleOf(crowd.chance.value_or(0));
    const int both = std::min(well, peopleOf(crowd.acceptedAndWell));
    const int fooling = std::clamp(peopleOf(crowd.accepted) - both, 0, 100 - well);
    return {both, well - both, fooling, 100 - well - fooling};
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
        words << tr("%1: %2 turn out well, and %3 are accepted but do not")
                     .arg(crowd.caption, inHundred(crowd.chance.value_or(0)),
                          inHundred(std::max(0.0, crowd.accepted - crowd.acceptedAndWell)));
    }
    setSpokenValue(words.join(". "));
    update();
}

void CrowdsView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const double third = width() / 3.0;
    if (!m_crowds.empty()) {
        paintCrowdKey(painter, QRectF(0, 0, third, height()), m_theme.look());
        paintCrowds(painter, QRectF(third, 0, 2 * third, height()), m_crowds, m_theme.look());
    }
}

} // namespace icr::ui
