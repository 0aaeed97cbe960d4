#include "ui/charts/FigureChart.h"

#include "ui/charts/Captions.h"
#include "ui/charts/Marks.h"
#include "ui/theme/Theme.h"

#include <QCategoryAxis>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>

namespace icr::ui {

namespace {

/// Cut to the room that there is, after breaking it into two lines if it may and that helps.
QString categoryMarkup(const QString& name, const QFontMetricsF& metrics, double room,
                       bool mayBreak)
{
    const auto fitted = [&](const QString& line) {
        return metrics.elidedText(line.trimmed(), Qt::ElideRight, room).toHtmlEscaped();
    };
    for (qsizetype at = name.size() - 1;
         mayBreak && at > 0 && metrics.horizontalAdvance(name) > room; --at) {
        if (QStringView(u"-_ ").contains(name[at - 1]) &&
            metrics.horizontalAdvance(name.left(at)) <= room) {
            return "<center>" + fitted(name.left(at)) + "<br>" + fitted(name.mid(at)) + "</center>";
        }
    }
    return fitted(name);
}

} // namespace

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
    : m_layers{new Layer(*this, &FigureChart::paintBehind, 0.5),
               new Layer(*this, &FigureChart::paintAbove, 100)}
{
    legend()->hide();
    setBackgroundVisible(false);
    layout()->setContentsMargins(0, 0, 0, 0);
    setMinimumSize(1, 1);
    for (AxisState* state : {&m_x, &m_y}) {
        state->axis = new QCategoryAxis;
        state->axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        state->axis->setTruncateLabels(false);
        addAxis(state->axis, state == &m_x ? Qt::AlignBottom : Qt::AlignLeft);
    }
}

void FigureChart::present(Figure figure, const Look& look, QSizeF size)
{
    m_figure = std::move(figure);
    m_look = look;
    const Captions captions(m_figure, look, size);
    setMargins({2, qRound(captions.headHeight() + 2), qRound(14 * look.scale),
                qRound(captions.footHeight())});
    updateLines();
    updateAxis(m_x, Qt::Horizontal, size.width() - 60 * look.scale);
    updateAxis(m_y, Qt::Vertical,
               size.height() - captions.headHeight() - captions.footHeight() - 50 * look.scale);
    resize(size);

    layout()->activate();
    for (Layer* layer : m_layers) {
        layer->cover(size);
    }
}

void FigureChart::updateAxis(AxisState& state, Qt::Orientation direction, double length)
{
    const bool across = direction == Qt::Horizontal;
    const FigureAxis& wanted = across ? m_figure.x : m_figure.y;
    const Colors& colors = m_look.colors;
    const QFont font = typeface(11 * m_look.scale);
    const QFontMetricsF metrics(font);
    QCategoryAxis& axis = *state.axis;
    axis.setLabelsFont(font);
    axis.setTitleFont(font);
    axis.setLabelsBrush(colors.muted);
    axis.setTitleBrush(colors.text);
    axis.setLinePen(QPen(colors.border, 1));
    axis.setGridLinePen(QPen(colors.grid, 1));
    axis.setGridLineVisible(wanted.categories.isEmpty() && m_figure.fields.empty());
    // Qt Charts reads all its text as markup.
    axis.setTitleText(metrics.elidedText(wanted.title, Qt::ElideRight, length).toHtmlEscaped());

    std::vector<Tick> ticks =
        ticksOf(wanted, state.scale, length / m_look.scale / (across ? 75 : 40));
    const double room =
        across ? length / static_cast<double>(std::max<std::size_t>(ticks.size(), 1)) - 12
               : 140 * m_look.scale;
    for (Tick& tick : ticks) {
        tick.label = wanted.categories.isEmpty()
                         ? tick.label.toHtmlEscaped()
                         : categoryMarkup(tick.label, metrics, room, across);
    }
    if (ticks != state.ticks) {
        for (const QString& label : axis.categoriesLabels()) {
            axis.remove(label);
        }
        axis.setStartValue(state.scale.min - (state.scale.max - state.scale.min));
        for (std::size_t at = 0; at < ticks.size(); ++at) {
            // The axis refuses a label that it already has.
            axis.append(QString("<!--%1-->").arg(at) + ticks[at].label, ticks[at].value);
        }
        state.ticks = std::move(ticks);
    }
    // A hair more, or rounding would hide the ticks at the ends.
    const double hair = 1e-7 * (state.scale.max - state.scale.min);
    axis.setRange(state.scale.min - hair, state.scale.max + hair);
}

void FigureChart::updateLines()
{
    m_x.scale = scaleOf(m_figure, Qt::Horizontal);
    m_y.scale = scaleOf(m_figure, Qt::Vertical);
    std::vector<const Series*> lined;
    for (const Series& series : m_figure.series) {
        if (series.stroke != Stroke::None && series.stroke != Stroke::Arrow) {
            lined.push_back(&series);
        }
    }
    // Axes without any series take no range.
    while (m_lines.size() < std::max<std::size_t>(lined.size(), 1)) {
        QLineSeries* line = m_lines.emplace_back(new QLineSeries);
        addSeries(line);
        line->attachAxis(m_x.axis);
        line->attachAxis(m_y.axis);
    }
    for (std::size_t at = 0; at < m_lines.size(); ++at) {
        if (at < lined.size()) {
            m_lines[at]->setPen(penOf(*lined[at], m_look));
            m_lines[at]->replace(lineOf(*lined[at], m_x.scale, m_y.scale));
        } else {
            m_lines[at]->clear();
        }
    }
}

void FigureChart::paintBehind(QPainter& painter) const
{
    for (const Field& field : m_figure.fields) {
        paintField(painter, field, plotArea(), m_look);
    }
}

void FigureChart::paintAbove(QPainter& painter) const
{
    for (const Series& series : m_figure.series) {
        paintMarks(painter, series, plot(), m_look);
    }
    for (const Guide& guide : m_figure.guides) {
        paintGuide(painter, guide, plot(), m_look);
    }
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
