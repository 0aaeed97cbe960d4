#include "ui/charts/FigureChart.h"

#include "ui/charts/Captions.h"
#include "ui/charts/Marks.h"
#include "ui/theme/Theme.h"

#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>
#include <QValueAxis>

namespace icr::ui {

/// One item for all that we draw ourselves at one depth.
class FigureChart::Layer : public QGraphicsItem {
public:
    using Paint = void (FigureChart::*)(QPainter&) const;

    Layer(FigureChart& chart, Paint paint, double depth)
        : QGraphicsItem(&chart), m_chart(chart), m_paint(paint)
    {
        setZValue(depth);
        setAcceptedMouseButtons(Qt::NoButton);
    }

    void cover(QSizeF size)
    {
        prepareGeometryChange();
        m_size = size;
        update();
    }

    QRectF boundingRect() const override { return {QPointF(), m_size}; }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
               QWidget* /*widget*/) override
    {
        (m_chart.*m_paint)(*painter);
    }

private:
    FigureChart& m_chart;
    Paint m_paint;
    QSizeF m_size;
};

FigureChart::FigureChart()
    : m_x(new QValueAxis), m_y(new QValueAxis),
      m_layers{new Layer(*this, &FigureChart::paintBehind, 0.5),
               new Layer(*this, &FigureChart::paintAbove, 100)}
{
    legend()->hide();
    setBackgroundVisible(false);
    setMinimumSize(1, 1);
    addAxis(m_x, Qt::AlignBottom);
    addAxis(m_y, Qt::AlignLeft);
    m_x->hide();
    m_y->hide();
}

void FigureChart::present(Figure figure, const Look& look, QSizeF size)
{
    m_figure = std::move(figure);
    m_look = look;
    const Captions captions(m_figure, look, size);
    m_axes = Axes(m_figure, look,
                  QRectF(QPointF(), size)
                      .adjusted(6 * look.scale, captions.headHeight(), -16 * look.scale,
                                -captions.footHeight() - 2));
    resize(size);
    setPlotArea(plot().area);
    updateLines();
    for (Layer* layer : m_layers) {
        layer->cover(size);
    }
}

void FigureChart::updateLines()
{
    std::vector<const Series*> lined;
    for (const Series& series : m_figure.series) {
        if (series.stroke != Stroke::None && series.stroke != Stroke::Arrow) {
            lined.push_back(&series);
        }
    }
    while (m_lines.size() < lined.size()) {
        QLineSeries* line = m_lines.emplace_back(new QLineSeries);
        addSeries(line);
        line->attachAxis(m_x);
        line->attachAxis(m_y);
    }
    m_x->setRange(plot().x.min, plot().x.max);
    m_y->setRange(plot().y.min, plot().y.max);
    for (std::size_t at = 0; at < m_lines.size(); ++at) {
        if (at < lined.size()) {
            m_lines[at]->setPen(penOf(*lined[at], m_look));
            m_lines[at]->replace(lineOf(*lined[at], plot().x, plot().y));
        } else {
            m_lines[at]->clear();
        }
    }
}

void FigureChart::paintBehind(QPainter& painter) const
{
    for (const Field& field : m_figure.fields) {
        paintField(painter, field, plot().area, m_look);
    }
    m_axes.paintGrid(painter);
}

void FigureChart::paintAbove(QPainter& painter) const
{
    // Bars would hide a guide, and a guide's label would hide markers.
    const auto paintSeries = [&](bool bars) {
        for (const Series& series : m_figure.series) {
            if (bars == (series.marker == Marker::Bar || series.marker == Marker::SideBar)) {
                paintMarks(painter, series, plot(), m_look);
            }
        }
    };
    paintSeries(true);
    for (const Guide& guide : m_figure.guides) {
        paintGuide(painter, guide, plot(), m_look);
    }
    paintSeries(false);
    const auto showsData = [](const Series& series) {
        return series.marker != Marker::None && !series.points.empty();
    };
    const auto showsLine = [](const Series& series) {
        return series.stroke == Stroke::Solid && series.opacity == 1 && !series.points.empty();
    };
    if (std::ranges::none_of(m_figure.series, showsData) &&
        std::ranges::none_of(m_figure.series, showsLine)) {
        painter.setFont(typeface(12 * m_look.scale));
        painter.setPen(m_look.colors.muted);
        painter.drawText(plot().area, Qt::AlignCenter | Qt::TextWordWrap, m_figure.whyEmpty);
    }
    m_axes.paintLabels(painter);
    Captions(m_figure, m_look, size()).paint(painter);
}

void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, const Look& look)
{
    QGraphicsScene scene;
    auto* chart = new FigureChart;
    scene.addItem(chart);
    chart->present(figure, look, area.size());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    scene.render(&painter, area, QRectF(QPointF(), area.size()));
    painter.restore();
}

} // namespace icr::ui
