#include "ui/shell/ProjectCard.h"

#include "ui/graph/GraphThumbnail.h"
#include "ui/widgets/Words.h"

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
    const QString features = tr("%1 features").arg(project.variables.size() - 1);
    m_realData = project.table != nullptr;
    m_facts = m_realData ? tr("Real data · %1").arg(features) : tr("Simulated · %1").arg(features);
    setToolTip(
        tip((m_description + "\n\n" + qt(project.credit) + "\n\n" + qt(project.notice)).trimmed()));
    update();
}

QSize ProjectCard::sizeHint() const
{
    return QSize(250, 204) * m_theme.look().scale;
}

void ProjectCard::resizeEvent(QResizeEvent* /*event*/)
{
    m_graph->setGeometry(rect() - QMargins(20, 48, 20, 74) * m_theme.look().scale);
}

void ProjectCard::paintEvent(QPaintEvent* /*event*/)
{
    const Colors& colors = m_theme.colors();
    const double scale = m_theme.look().scale;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(underMouse() || hasFocus() ? colors.accent : colors.border);
    painter.setBrush(colors.panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

    painter.scale(scale, scale);
    const QRectF inside = QRectF(QPointF(), size() / scale).adjusted(12, 10, -12, -10);
    const auto write = [&](double top, double height, const QFont& font, const QColor& color,
                           const QString& words) {
        painter.setFont(font);
        painter.setPen(color);
        painter.drawText(QRectF(inside.left(), inside.top() + top, inside.width(), height),
                         Qt::TextWordWrap, words);
    };
    write(0, 20, typeface(15, QFont::DemiBold), colors.text, text());
    write(20, 16, typeface(11, QFont::Medium), colors.accent, m_facts);
    write(inside.height() - 61, 61, typeface(12), colors.muted, m_description);
}

} // namespace icr::ui
