#include "ui/person/plan/Gauge.h"

#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {

Gauge::Gauge(const Theme& theme, const QString& caption) : m_theme(theme), m_caption(caption)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setAccessibleName(caption);
    connect(&theme, &Theme::changed, this, &QWidget::updateGeometry);
}

void Gauge::setReading(std::optional<Reading> reading)
{
    m_reading = reading;
    setAccessibleDescription(reading ? percent(reading->value) : QString());
    update();
}

void Gauge::setZoom(double zoom)
{
    m_zoom = zoom;
    updateGeometry();
    update();
}

QSize Gauge::sizeHint() const
{
    return QSize(124, 84) * (m_zoom * m_theme.look().scale);
}

void Gauge::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int halfTurn = 180 * 16;
    const Colors& colors = m_theme.colors();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(m_zoom * m_theme.look().scale, m_zoom * m_theme.look().scale);
    painter.translate(62, 61);
    const QRectF circle(-50, -50, 100, 100);
    painter.setPen(QPen(colors.grid, 10, Qt::SolidLine, Qt::FlatCap));
    painter.drawArc(circle, 0, halfTurn);
    if (m_reading) {
        painter.setPen(QPen(colors.of(m_reading->ink), 10, Qt::SolidLine, Qt::FlatCap));
        painter.drawArc(circle, halfTurn, -qRound(m_reading->value * halfTurn));
    }
    painter.setPen(QPen(colors.text, 2));
    if (m_reading && m_reading->target) {
        const QPointF toward = QLineF::fromPolar(1, 180 * (1 - *m_reading->target)).p2();
        painter.drawLine(43 * toward, 58 * toward);
    }
    painter.setFont(typeface(19, QFont::DemiBold));
    painter.drawText(QRectF(-50, -25, 100, 26), Qt::AlignCenter,
                     m_reading ? percent(m_reading->value) : "–");
    painter.setFont(typeface(12));
    painter.setPen(colors.muted);
    painter.drawText(QRectF(-62, 4, 124, 18), Qt::AlignCenter, m_caption);
}

} // namespace icr::ui
