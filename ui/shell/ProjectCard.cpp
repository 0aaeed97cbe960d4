#include "ui/shell/ProjectCard.h"

#include "ui/graph/GraphThumbnail.h"
#include "ui/widgets/Words.h"

#include <QKeyEvent>
#include <QPainter>

namespace icr::ui {

ProjectCard::ProjectCard(const Theme& theme, JobRunner& jobs, const QString& name)
    : m_theme(theme), m_graph(new GraphThumbnail(theme, jobs, this))
{
    setText(name);
    setObjectName(name);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&theme, &Theme::changed, this, &QWidget::updateGeometry);
}

void ProjectCard::describe(const Project& project)
{
    m_graph->setProject(project);
    m_description = qt(project.description);
    setText(qt(shownNameOf(project)));
    m_facts = tr("%1 · %2 features").arg(objectName()).arg(project.variables.size() - 1);
    setAccessibleDescription(m_description);
    setToolTip(
        tip((m_description + "\n\n" + qt(project.credit) + "\n\n" + qt(project.notice)).trimmed()));
    update();
}

void ProjectCard::suggest(const QString& reason)
{
    m_reason = reason;
    updateGeometry();
}

void ProjectCard::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        return click();
    }
    QAbstractButton::keyPressEvent(event);
}

QSize ProjectCard::sizeHint() const
{
    return QSize(250, m_reason.isEmpty() ? 204 : 136) * m_theme.look().scale;
}

void ProjectCard::resizeEvent(QResizeEvent* /*event*/)
{
    const double scale = m_theme.look().scale;
    m_graph->setGeometry(rect() - (m_reason.isEmpty()
                                       ? QMargins(20, 48, 20, 74) * scale
                                       : QMargins(qRound(0.62 * width()), 12, 16, 12)));
}

void ProjectCard::paintEvent(QPaintEvent* /*event*/)
{
    const Colors& colors = m_theme.colors();
    const double scale = m_theme.look().scale;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus()
                       ? QPen(colors.accent, 3)
                       : QPen(m_reason.isEmpty() ? colors.border : colors.tint(Ink::Accent, 0.5)));
    painter.setBrush(underMouse() ? colors.tint(Ink::Accent, 0.07) : colors.panel);
    const double inset = painter.pen().widthF() / 2;
    painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), 8, 8);

    painter.scale(scale, scale);
    const QRectF inside =
        QRectF(QPointF(), size() / scale)
            .adjusted(12, 10, m_reason.isEmpty() ? -12 : -0.4 * width() / scale, -10);
    const auto write = [&](double top, double height, const QFont& font, const QColor& color,
                           const QString& words) {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(QRectF(inside.left(), inside.top() + top, inside.width(), height),
                         Qt::TextWordWrap, words);
    };
    const bool isLong =
        QFontMetricsF(typeface(15, QFont::DemiBold)).horizontalAdvance(text()) > inside.width();
    write(0, 20, typeface(isLong ? 13 : 15, QFont::DemiBold), colors.text, text());
    write(20, 16, typeface(11, QFont::Medium), colors.accent, m_facts);
    if (m_reason.isEmpty()) {
        write(inside.height() - 61, 61, typeface(12), colors.muted, m_description);
    } else {
        write(42, inside.height() - 42, typeface(13), colors.text, m_description + ' ' + m_reason);
    }
}

} // namespace icr::ui
