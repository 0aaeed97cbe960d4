#include "ui/charts/SharedLegend.h"

#include "ui/charts/Captions.h"

#include <QPainter>

namespace icr::ui {

SharedLegend::SharedLegend(const Theme& theme)
    : Spoken(*this, QAccessible::StaticText), m_theme(theme)
{
    setAccessibleName(tr("Legend"));
    connect(&theme, &Theme::changed, this, &SharedLegend::fitHeight);
}

void SharedLegend::setFigures(const std::vector<Figure>& figures)
{
    m_series.series = seriesOfAll(figures);
    QStringList names;
    for (const Series& series : m_series.series) {
        names << series.name;
    }
    setSpokenValue(names.join(", "));
    fitHeight();
    update();
}

void SharedLegend::fitHeight()
{
    setFixedHeight(qRound(Captions(m_series, m_theme.look(), size()).headHeight()));
}

void SharedLegend::resizeEvent(QResizeEvent* /*event*/)
{
    fitHeight();
}

void SharedLegend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0, -3 * m_theme.look().scale);
    Captions(m_series, m_theme.look(), size()).paint(painter);
}

} // namespace icr::ui
