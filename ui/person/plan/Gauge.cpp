#include "ui/person/plan/Gauge.h"

#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {

Gauge::Gauge(const Theme& theme, const QString& caption)
    : Spoken(*this, QAccessible::Indicator), m_theme(theme), m_caption(caption)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setAccessibleName(caption);
    connect(&theme, &Theme::changed, this, &QWidget::updateGeometry);
}

void Gauge::setReading(std::optional<Reading> reading)
{
    m_reading = reading;
    setSpokenValue(reading ? percent(reading->value) : QString());
    update();
}

QSize Gauge::sizeHint() const
{
    return QSize(150, 30) * m_theme.look().scale;
}

void Gauge::paintEvent(QPaintEvent* /*event*/)
{
    const Colors& colors = m_theme.colors();
    const double scale = m_theme.look().scale;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    const QRectF bar(1, 20, width() / scale - 2, 6);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.grid);
    painter.drawRoundedRect(bar, 3, 3);
    if (m_reading) {
        painter.setBrush(colors.of(m_reading->ink));
        painter.drawRoundedRect(bar.adjusted(0, 0, (m_reading->value - 1) * bar.width(), 0), 3, 3);
    }
    painter.setPen(QPen(colors.text, 1.5));
    if (m_reading && m_reading->target) {
        const double x = bar.left() + *m_reading->target * bar.width();
        painter.drawLine(QPointF(x, bar.top() - 2), QPointF(x, bar.bottom() + 2));
    }
    const QRectF line(1, 0, bar.width(), 18);
    painter.setFont(typeface(13, QFont::DemiBold));
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter,
                     m_reading ? percent(m_reading->value) : "–");
    painter.setFont(typeface(12));
    painter.setPen(colors.muted);
    painter.drawText(line, Qt::AlignVCenter, m_caption);
}

} // namespace icr::ui
