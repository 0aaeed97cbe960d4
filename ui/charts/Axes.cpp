#include "ui/charts/Axes.h"

#include "ui/theme/Theme.h"

#include <QPainter>

namespace icr::ui {
namespace {

constexpr double labelGap = 5;
constexpr double slantDegrees = 40;
/// The sine of that.
constexpr double slantRise = 0.643;

/// On two lines if it is too wide and can be broken.
QString brokenToFit(const QString& name, const QFontMetricsF& metrics, double room)
{
    for (qsizetype at = name.size() - 1; at > 0 && metrics.horizontalAdvance(name) > room; --at) {
        if (QStringView(u"-_ ").contains(name[at - 1]) &&
            metrics.horizontalAdvance(name.left(at)) <= room) {
            return name.left(at).trimmed() + '\n' + name.mid(at);
        }
    }
    return name;
}

/// On up to three lines.
QString wrappedToFit(const QString& name, const QFontMetricsF& metrics, double room)
{
    QStringList lines = brokenToFit(name, metrics, room).split('\n');
    lines.back() = brokenToFit(lines.back(), metrics, room);
    return lines.join('\n');
}

QSizeF largestLabel(const std::vector<Tick>& ticks, const QFont& font)
{
    QSizeF largest(0, 0);
    for (const Tick& tick : ticks) {
        largest = largest.expandedTo(QFontMetricsF(font).size(0, tick.label));
    }
    return largest;
}

/// Blanks each label that would come closer to the last one kept than this share of the scale.
void thinLabels(std::vector<Tick>& ticks, Scale scale, double least)
{
    double last = -1;
    for (Tick& tick : ticks) {
        if (last >= 0 && scale.shareOf(tick.value) - last < least) {
            tick.label.clear();
        } else {
            last = std::max(0.0, scale.shareOf(tick.value));
        }
    }
}

void cutLabels(std::vector<Tick>& ticks, const QFont& font, double room)
{
    for (Tick& tick : ticks) {
        tick.label = QFontMetricsF(font).elidedText(tick.label.simplified(), Qt::ElideRight, room);
    }
}

/// The two ends of an arrow are cut apart, so that each keeps its start.
QString cutToFit(const QString& text, const QFontMetricsF& metrics, double room)
{
    const qsizetype arrow = std::max<qsizetype>(text.indexOf(u" →"), 0);
    const QString end = text.mid(arrow);
    const QString start =
        metrics.elidedText(text.left(arrow), Qt::ElideRight,
                           std::max(0.58 * room, room - metrics.horizontalAdvance(end)));
    return start + metrics.elidedText(end, Qt::ElideRight, room - metrics.horizontalAdvance(start));
}

} // namespace

Axes::Axes(const Figure& figure, const Look& look, const QRectF& space)
    : m_look(look), m_font(typeface(11 * look.scale)), m_space(space),
      m_plot{space, scaleOf(figure, Qt::Horizontal), scaleOf(figure, Qt::Vertical),
             figure.y.percent},
      m_across{.title = figure.x.title.simplified(),
               .gridded = figure.x.categories.isEmpty() && figure.fields.empty()},
      m_up{.title = figure.y.title.simplified(),
           .gridded = figure.y.categories.isEmpty() && figure.fields.empty()}
{
    m_plot.area.setTop(space.top() + 6 * look.scale);
    m_plot.area.setBottom(space.bottom() - 36 * look.scale);
    m_across.titleDepth = depthOfTitle(m_across.title, space.width());
    m_up.titleDepth = depthOfTitle(m_up.title, space.height());
    // Each side's labels take room from the other, which a second round settles.
    for (int round = 0; round < 2; ++round) {
        const double left =
            space.left() + m_up.titleDepth + fitUp(figure.y, m_plot.area.height()) + labelGap;
        m_plot.area.setLeft(std::min(left, space.right() - 10));
        const double bottom = space.bottom() - m_across.titleDepth -
                              fitAcross(figure.x, m_plot.area.width()) - labelGap;
        m_plot.area.setBottom(std::max(bottom, m_plot.area.top() + 10));
    }
}

double Axes::depthOfTitle(const QString& title, double length) const
{
    const QFontMetricsF metrics(m_font);
    const int lines = metrics.horizontalAdvance(title) > length ? 2 : 1;
    return title.isEmpty() ? 0 : lines * metrics.lineSpacing() + 4 * m_look.scale;
}

double Axes::fitUp(const FigureAxis& axis, double length)
{
    m_up.ticks = ticksOf(axis, m_plot.y, length / m_look.scale / 40);
    m_up.font = m_font;
    if (!axis.categories.isEmpty()) {
        const double row = length / static_cast<double>(axis.categories.size());
        m_up.font = typeface(std::clamp(row, 7.0, 11 * m_look.scale));
        const QFontMetricsF metrics(m_up.font);
        const double room = 0.48 * m_space.width();
        for (Tick& tick : m_up.ticks) {
            const QString name = tick.label.simplified();
            QStringList lines =
                (row >= 2 * metrics.height() ? brokenToFit(name, metrics, room) : name).split('\n');
            lines.back() = cutToFit(lines.back(), metrics, room);
            tick.label = lines.join('\n');
        }
    }
    thinLabels(m_up.ticks, m_plot.y, 0.85 * m_up.font.pixelSize() / length);
    return largestLabel(m_up.ticks, m_up.font).width();
}

double Axes::fitAcross(const FigureAxis& axis, double length)
{
    m_across.ticks = ticksOf(axis, m_plot.x, length / m_look.scale / 70);
    m_across.font = m_font;
    m_slanted = false;
    if (axis.categories.isEmpty()) {
        const QSizeF largest = largestLabel(m_across.ticks, m_font);
        thinLabels(m_across.ticks, m_plot.x, (largest.width() + 4) / length);
        return largest.height();
    }
    const double room = length / static_cast<double>(axis.categories.size()) - 3;
    // Slightly smaller type reads better than a slant.
    for (const double pixels : {11, 10, 9, 8}) {
        const QFont font = typeface(pixels * m_look.scale);
        std::vector<Tick> level = m_across.ticks;
        for (Tick& tick : level) {
            tick.label = wrappedToFit(tick.label.simplified(), QFontMetricsF(font), room);
        }
        if (const QSizeF largest = largestLabel(level, font); largest.width() <= room) {
            m_across.ticks = std::move(level);
            m_across.font = font;
            return largest.height();
        }
    }
    m_slanted = true;
    cutLabels(m_across.ticks, m_font, 0.35 * m_space.height() / slantRise);
    thinLabels(m_across.ticks, m_plot.x, m_font.pixelSize() / slantRise / length);
    return largestLabel(m_across.ticks, m_font).width() * slantRise + m_font.pixelSize();
}

void Axes::paintGrid(QPainter& painter) const
{
    const QRectF& area = m_plot.area;
    painter.setPen(QPen(m_look.colors.grid, 1));
    for (const Tick& tick : m_across.ticks) {
        const double x = std::floor(m_plot.place(tick.value, 0).x()) + 0.5;
        painter.drawLine(QPointF(x, m_across.gridded ? area.top() : area.bottom()),
                         QPointF(x, area.bottom() + 3));
    }
    for (const Tick& tick : m_up.ticks) {
        const double y = std::floor(m_plot.place(0, tick.value).y()) + 0.5;
        painter.drawLine(QPointF(area.left() - 3, y),
                         QPointF(m_up.gridded ? area.right() : area.left(), y));
    }
    painter.setPen(QPen(m_look.colors.border, 1));
    painter.drawPolyline(QPolygonF({area.topLeft(), area.bottomLeft(), area.bottomRight()}));
}

void Axes::paintLabels(QPainter& painter) const
{
    constexpr double ample = 400;
    const QRectF& area = m_plot.area;
    painter.setPen(m_look.colors.muted);
    painter.setFont(m_up.font);
    for (const Tick& tick : m_up.ticks) {
        const QRectF box(area.left() - labelGap - ample,
                         m_plot.place(0, tick.value).y() - ample / 2, ample, ample);
        painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, tick.label);
    }
    painter.setFont(m_across.font);
    for (const Tick& tick : m_across.ticks) {
        painter.save();
        painter.translate(m_plot.place(tick.value, 0).x(), area.bottom() + labelGap - 1);
        painter.rotate(m_slanted ? -slantDegrees : 0);
        painter.drawText(
            m_slanted ? QRectF(-ample, -3, ample, ample) : QRectF(-ample / 2, 0, ample, ample),
            (m_slanted ? Qt::AlignRight : Qt::AlignHCenter) | Qt::TextDontClip, tick.label);
        painter.restore();
    }

    // A title is centred on the plot, unless it needs more room than that has.
    const auto centred = [&](const Side& side, double wanted, double from, double to) {
        const double half =
            std::min(QFontMetricsF(m_font).horizontalAdvance(side.title), to - from) / 2;
        return std::max(from + half, std::min(wanted, to - half));
    };
    painter.save();
    painter.translate(centred(m_across, area.center().x(), m_space.left(), m_space.right()),
                      m_space.bottom() - m_across.titleDepth + 2);
    paintTitle(painter, m_across, m_space.width());
    painter.restore();
    painter.save();
    painter.translate(m_space.left(),
                      centred(m_up, area.center().y(), m_space.top(), m_space.bottom()));
    painter.rotate(-90);
    paintTitle(painter, m_up, m_space.height());
    painter.restore();
}

void Axes::paintTitle(QPainter& painter, const Side& side, double length) const
{
    const QFontMetricsF metrics(m_font);
    QStringList lines = brokenToFit(side.title, metrics, length).split('\n');
    for (QString& line : lines) {
        line = metrics.elidedText(line, Qt::ElideRight, length + 1);
    }
    painter.setFont(m_font);
    painter.setPen(m_look.colors.text);
    painter.drawText(QRectF(-length / 2, 0, length, side.titleDepth),
                     Qt::AlignHCenter | Qt::TextDontClip, lines.join('\n'));
}

} // namespace icr::ui
