#pragma once

#include "ui/charts/Scale.h"

#include <QChart>

class QCategoryAxis;
class QLineSeries;

namespace icr::ui {

/// A figure in Qt Charts, which lays it out and draws its axes and lines.
class FigureChart : public QChart {
public:
    FigureChart();

    void present(Figure figure, const Look& look, QSizeF size);
    const Figure& figure() const { return m_figure; }
    Plot plot() const { return {plotArea(), m_x.scale, m_y.scale}; }

private:
    class Layer;

    struct AxisState {
        QCategoryAxis* axis = nullptr;
        Scale scale;
        std::vector<Tick> ticks;
    };

    void updateAxis(AxisState& state, Qt::Orientation direction, double length);
    void updateLines();
    void paintBehind(QPainter& painter) const;
    void paintAbove(QPainter& painter) const;

    Figure m_figure;
    Look m_look;
    AxisState m_x;
    AxisState m_y;
    std::vector<QLineSeries*> m_lines;
    std::array<Layer*, 2> m_layers{};
};

/// Draws a figure onto any device, as a view of that size would show it. Interface thread only.
void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Look& look);

} // namespace icr::ui
