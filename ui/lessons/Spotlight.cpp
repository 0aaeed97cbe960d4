#include "ui/lessons/Spotlight.h"

#include <QPainter>
#include <QScrollArea>

namespace icr::ui {
namespace {

constexpr int spotlightMargin = 4;

} // namespace

Spotlight::Spotlight(const Theme& theme, QWidget& window) : QWidget(&window), m_theme(theme)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&m_timer, &QTimer::timeout, this, &Spotlight::follow);
    hide();
}

void Spotlight::pointAt(const QString& name, bool enlarged)
{
    m_enlarger.restore();
    m_enlarges = enlarged;
    m_name = name;
    m_revealed = false;
    name.isEmpty() ? m_timer.stop() : m_timer.start(100);
    follow();
}

void Spotlight::follow()
{
    const QList<QWidget*> named =
        m_name.isEmpty() ? QList<QWidget*>() : parentWidget()->findChildren<QWidget*>(m_name);
    const auto found = std::ranges::find_if(named, &QWidget::isVisible);
    if (found == named.end()) {
        return hide();
    }
    QWidget* target = *found;
    if (m_enlarges) {
        m_enlarger.enlarge(*target);
        m_timer.stop();
        return hide();
    }
    const auto areaOf = [this](const QWidget& widget) {
        return QRect(widget.mapTo(parentWidget(), QPoint()), widget.size());
    };
    for (QWidget* outer = target; outer != nullptr && !m_revealed; outer = outer->parentWidget()) {
        if (auto* area = qobject_cast<QScrollArea*>(outer); area != nullptr && area != target) {
            area->ensureWidgetVisible(target, 0, 30);
        }
    }
    m_revealed = true;
    QRect seen = parentWidget()->rect();
    for (const QWidget* outer = target; outer != parentWidget(); outer = outer->parentWidget()) {
        seen &= areaOf(*outer);
    }
    setGeometry(seen + QMargins(1, 1, 1, 1) * (spotlightMargin * m_theme.look().scale));
    setVisible(!seen.isEmpty());
    raise();
}

void Spotlight::paintEvent(QPaintEvent* /*event*/)
{
    const double half = 1.5 * m_theme.look().scale;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(m_theme.colors().of(Ink::CrSubpopulation), 2 * half));
    painter.drawRoundedRect(QRectF(rect()).adjusted(half, half, -half, -half), 9, 9);
}

} // namespace icr::ui
