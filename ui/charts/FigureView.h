#pragma once

#include "ui/charts/Scale.h"
#include "ui/services/Services.h"
#include "ui/widgets/Spoken.h"

#include <QGraphicsView>

class QToolButton;

namespace icr::ui {

class FigureChart;

/// A point of a figure, by its place in `series` and in that series' `points`.
struct PointIndex {
    std::size_t series = 0;
    std::size_t point = 0;
};

/// Shows a figure in the theme's look, with tooltips and an export menu.
class FigureView : public QGraphicsView, public Spoken {
    Q_OBJECT

public:
    explicit FigureView(const Services& services, QWidget* parent = nullptr);

    /// Cheap enough for every frame. A hidden view does no work until it is shown.
    void setFigure(Figure figure);
    const Figure& figure() const { return m_figure; }

    /// Shows this text in place of a figure, until the next one is set.
    void setPlaceholder(const QString& text);
    bool hasFigure() const { return m_hasFigure; }

    /// For a view that stands beside its key. It also hides the note. Exports keep both.
    void hideLegend() { m_legendShown = false; }

    /// In the view's coordinates.
    Plot plot() const;

    QSize minimumSizeHint() const override { return {200, 140}; }
    QSize sizeHint() const override { return {400, 280}; }

signals:
    /// Only for a series that is clickable.
    void pointClicked(icr::ui::PointIndex index);
    /// The value stays within the axis. The guide moves once the figure says so.
    void guideDragged(std::size_t guide, double value);
    void guideReleased();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override { mousePressEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    enum class Want { Click, Tip };

    /// Such a note is shown as the tooltip.
    bool noteCrowdsThePlot() const;
    void refresh();
    std::optional<PointIndex> pointAt(QPointF place, Want want) const;
    std::optional<std::size_t> guideAt(QPointF place) const;

    Theme& m_theme;
    FigureChart* m_chart = nullptr;
    QToolButton* m_export;
    Figure m_figure;
    bool m_hasFigure = false;
    bool m_legendShown = true;
    QString m_placeholder;
    std::optional<std::size_t> m_dragged;
    /// From the pointer to the guide that it holds.
    QPointF m_grip;
};

} // namespace icr::ui
