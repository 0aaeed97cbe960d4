#pragma once

#include "ui/charts/Axes.h"

#include <QChart>

class QLineSeries;
class QValueAxis;

namespace icr::ui {

/// A figure in Qt Charts, which draws its lines.
class FigureChart : public QChart {
public:
    FigureChart();

    void present(Figure figure, const Look& look, QSizeF size);
    const Figure& figure() const { return m_figure; }
    Plot plot() const { return m_axes.plot(); }

private:
    class Layer;

    void updateLines();
    void paintBehind(QPainter& painter) const;
    void paintAbove(QPainter& painter) const;

    Figure m_figure;
    Look m_look;
    Axes m_axes;
    QValueAxis* m_x;
    QValueAxis* m_y;
    std::vector<QLineSeries*> m_lines;
    std::array<Layer*, 2> m_layers{};
};

/// Draws a figure onto any device, as a view of that size would show it. Interface thread only.
void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Look& look);

} // namespace icr::ui
