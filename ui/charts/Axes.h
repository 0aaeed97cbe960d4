#pragma once

#include "ui/charts/Scale.h"

#include <QFont>

class QPainter;

namespace icr::ui {

/// A figure's axes, fitted into a space with the plot between them. Qt Charts' own axes drop and
/// cut labels when room is short, and keep a stale layout after they were hidden.
class Axes {
public:
    Axes() = default;
    Axes(const Figure& figure, const Look& look, const QRectF& space);

    const Plot& plot() const { return m_plot; }
    void paintGrid(QPainter& painter) const;
    void paintLabels(QPainter& painter) const;

private:
    struct Side {
        QString title;
        double titleDepth = 0;
        std::vector<Tick> ticks;
        QFont font;
        bool gridded = false;
    };

    /// Each returns the depth of its labels.
    double fitAcross(const FigureAxis& axis, double length);
    double fitUp(const FigureAxis& axis, double length);
    double depthOfTitle(const QString& title, double length) const;
    void paintTitle(QPainter& painter, const Side& side, double length) const;

    Look m_look;
    QFont m_font;
    QRectF m_space;
    Plot m_plot;
    Side m_across;
    Side m_up;
    bool m_slanted = false;
};

} // namespace icr::ui
