#include "ui/charts/FigureView.h"

#include "ui/charts/Captions.h"
#include "ui/charts/FigureArtwork.h"
#include "ui/charts/FigureChart.h"
#include "ui/charts/Marks.h"
#include "ui/export/ExportButton.h"
#include "ui/widgets/Words.h"

#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>
#include <QToolTip>

namespace icr::ui {

FigureView::FigureView(const Services& services, QWidget* parent)
    : QGraphicsView(parent), Spoken(*this, QAccessible::Chart), m_theme(services.theme),
      m_export(exportButton(services, [this] { return artworkOf(m_figure); }))
{
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    setFrameShape(QFrame::NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setFocusPolicy(Qt::NoFocus);
    setInteractive(false);
    setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    m_export->setParent(this);
    m_export->hide();
    connect(&m_theme, &Theme::changed, this, &FigureView::refresh);
}

void FigureView::setFigure(Figure figure)
{
    m_figure = std::move(figure);
    m_hasFigure = true;
    setAccessibleName(m_figure.title.isEmpty() ? tr("Chart") : m_figure.title);
    setSpokenValue(figureInWords(m_figure));
    refresh();
}

void FigureView::setPlaceholder(const QString& text)
{
    m_figure = {};
    m_hasFigure = false;
    m_placeholder = text;
    setAccessibleName(tr("Chart"));
    setSpokenValue(text);
    refresh();
}

Plot FigureView::plot() const
{
    return m_chart == nullptr ? Plot() : m_chart->plot();
}

bool FigureView::noteCrowdsThePlot() const
{
    return !m_figure.note.isEmpty() &&
           Captions(m_figure, m_theme.look(), viewport()->size()).footHeight() > height() / 4.0;
}

void FigureView::refresh()
{
    if (!isVisible()) {
        return;
    }
    if (m_hasFigure && m_chart == nullptr) {
        m_chart = new FigureChart;
        scene()->addItem(m_chart);
    }
    setSceneRect(viewport()->rect());
    setBackgroundBrush(m_theme.colors().panel);

    if (m_chart != nullptr) {
        m_chart->setVisible(m_hasFigure);
    }
    if (m_hasFigure) {
        Figure shown = m_figure;
        shown.keyed = shown.keyed && m_legendShown;
        shown.note = m_legendShown && !noteCrowdsThePlot() ? shown.note : QString();
        m_chart->present(std::move(shown), m_theme.look(), viewport()->size());
    }

    m_export->setVisible(m_hasFigure);
    m_export->setGeometry(width() - 26, 0, 26, 26);
    viewport()->update();
}

void FigureView::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    refresh();
}

void FigureView::showEvent(QShowEvent* event)
{
    QGraphicsView::showEvent(event);
    refresh();
}

void FigureView::drawForeground(QPainter* painter, const QRectF& /*area*/)
{
    if (!m_hasFigure) {
        painter->setPen(m_theme.colors().muted);
        painter->setFont(font());
        painter->drawText(sceneRect().adjusted(24, 8, -24, -8), Qt::AlignCenter | Qt::TextWordWrap,
                          m_placeholder);
    }
}

std::optional<PointIndex> FigureView::pointAt(QPointF place, Want want) const
{
    const Plot own = plot();
    std::optional<PointIndex> nearest;
    double least = 10 * m_theme.look().scale;
    for (std::size_t at = 0; at < m_figure.series.size(); ++at) {
        const Series& series = m_figure.series[at];
        const bool bars = series.marker == Marker::Bar || series.marker == Marker::SideBar;
        for (std::size_t index = 0; index < series.points.size(); ++index) {
            const Datum& point = series.points[index];
            const bool wanted = want == Want::Click ? series.clickable : !point.tip.isEmpty();
            if (!wanted ||
                !(bars ? barOf(series, point, own).contains(place) : own.contains(point))) {
                continue;
            }
            const double distance = bars ? 0 : QLineF(place, own.place(point.x, point.y)).length();
            if (distance <= least) {
                least = distance;
                nearest = {at, index};
            }
        }
    }
    return nearest;
}

std::optional<std::size_t> FigureView::guideAt(QPointF place) const
{
    // Wide enough for the label, which hangs on the line.
    const double reach = 17 * m_theme.look().scale;
    for (std::size_t at = 0; at < m_figure.guides.size(); ++at) {
        const Guide& guide = m_figure.guides[at];
        const QPointF offset = plot().place(guide.value, guide.value) - place;
        if (guide.draggable && plot().area.adjusted(-reach, -reach, reach, reach).contains(place) &&
            std::abs(guide.orientation == Qt::Horizontal ? offset.y() : offset.x()) < reach) {
            return at;
        }
    }
    return std::nullopt;
}

bool FigureView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QGraphicsView::viewportEvent(event);
    }
    const auto& help = static_cast<const QHelpEvent&>(*event);
    const auto index = pointAt(help.pos(), Want::Tip);
    QToolTip::showText(help.globalPos(),
                       index ? tip(m_figure.series[index->series].points[index->point].tip)
                       : noteCrowdsThePlot() ? tip(m_figure.note)
                                             : toolTip(),
                       this);
    return true;
}

void FigureView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (const auto index = pointAt(event->position(), Want::Click)) {
        emit pointClicked(*index);
    } else {
        m_dragged = guideAt(event->position());
        const double value = m_dragged ? m_figure.guides[*m_dragged].value : 0;
        m_grip = plot().place(value, value) - event->position();
    }
}

void FigureView::mouseMoveEvent(QMouseEvent* event)
{
    const auto isLevel = [this](std::size_t at) {
        return m_figure.guides[at].orientation == Qt::Horizontal;
    };
    if (m_dragged && *m_dragged < m_figure.guides.size()) {
        const Plot own = plot();
        const QPointF value = own.valueAt(event->position() + m_grip);
        emit guideDragged(*m_dragged, isLevel(*m_dragged)
                                          ? std::clamp(value.y(), own.y.min, own.y.max)
                                          : std::clamp(value.x(), own.x.min, own.x.max));
    } else if (pointAt(event->position(), Want::Click)) {
        viewport()->setCursor(Qt::PointingHandCursor);
    } else if (const auto guide = guideAt(event->position())) {
        viewport()->setCursor(isLevel(*guide) ? Qt::SizeVerCursor : Qt::SizeHorCursor);
    } else {
        viewport()->unsetCursor();
    }
}

void FigureView::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_dragged, std::nullopt)) {
        emit guideReleased();
    }
}

void FigureView::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

void FigureView::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_hasFigure) {
        m_export->menu()->popup(event->globalPos());
    }
}

} // namespace icr::ui
