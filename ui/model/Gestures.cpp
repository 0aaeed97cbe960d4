#include "ui/model/Gestures.h"

#include "ui/graph/GraphPainting.h"
#include "ui/model/ModelCanvas.h"

#include <QApplication>
#include <QPainter>

namespace icr::ui {
namespace {

class Panning : public Gesture {
public:
    Panning(ModelCanvas& canvas, QPointF start) : m_canvas(canvas), m_last(start) {}

    void moveTo(QPointF point) override { m_canvas.pan(point - std::exchange(m_last, point)); }

private:
    ModelCanvas& m_canvas;
    QPointF m_last;
};

class Banding : public Gesture {
public:
    Banding(ModelCanvas& canvas, QPointF start)
        : m_canvas(canvas), m_before(canvas.selection()),
          m_band(canvas.toDrawing(start), QSizeF(0, 0))
    {
    }

    void moveTo(QPointF point) override
    {
        m_band.setBottomRight(m_canvas.toDrawing(point));
        const QRectF band = m_canvas.transform().mapRect(m_band.normalized());
        GraphSelection selection = m_before;
        for (const SketchNode& node : m_canvas.sketch().nodes()) {
            if (band.intersects(m_canvas.rectOf(node.id))) {
                selection.variables.insert(node.id);
            }
        }
        m_canvas.select(selection);
    }

    void paint(QPainter& painter) const override
    {
        QColor color = m_canvas.look().colors.accent;
        painter.setPen(QPen(color, 0));
        color.setAlphaF(0.1F);
        painter.setBrush(color);
        painter.drawRect(m_band.normalized());
    }

private:
    ModelCanvas& m_canvas;
    GraphSelection m_before;
    QRectF m_band;
};

class Connecting : public Gesture {
public:
    Connecting(ModelCanvas& canvas, VariableId cause, LooseEnd looseEnd)
        : m_canvas(canvas), m_cause(cause), m_looseEnd(looseEnd),
          m_end(canvas.positions().at(cause))
    {
    }

    void moveTo(QPointF point) override
    {
        m_end = m_canvas.toDrawing(point);
        m_effect = m_canvas.variableAt(point, m_cause);
        const auto cycle = m_effect ? m_canvas.sketch().cycleThrough({m_cause, *m_effect})
                                    : std::vector<SketchEdge>();
        m_refused = !cycle.empty();
        m_canvas.showCycle(cycle);
        m_canvas.setHovered(m_effect ? GraphSelection{.variables = {*m_effect}} : GraphSelection());
    }

    void finish(QPointF point) override
    {
        moveTo(point);
        if (m_effect) {
            m_canvas.addArrow(m_cause, *m_effect);
        } else if (m_looseEnd == LooseEnd::AddVariable &&
                   m_canvas.boxAt(m_cause).distanceTo(m_end) > 1.5 * nodeHeight &&
                   m_canvas.rect().contains(point.toPoint())) {
            m_canvas.addVariable(m_end, m_cause);
        }
    }

    void paint(QPainter& painter) const override
    {
        const Colors& colors = m_canvas.look().colors;
        const NodeBox from = m_canvas.boxAt(m_cause);
        if (m_effect || from.distanceTo(m_end) > 12) {
            const NodeBox to = m_effect ? m_canvas.boxAt(*m_effect) : NodeBox{{m_end, m_end}};
            paintEdge(painter, curveBetween(from, to, m_refused ? 24 : 0), EdgeType::Directed,
                      QPen(colors.of(m_refused ? Ink::Danger : Ink::Accent), 2,
                           m_effect && !m_refused ? Qt::SolidLine : Qt::DashLine),
                      colors, 11);
        }
    }

private:
    ModelCanvas& m_canvas;
    VariableId m_cause;
    LooseEnd m_looseEnd;
    QPointF m_end;
    std::optional<VariableId> m_effect;
    bool m_refused = false;
};

class Moving : public Gesture {
public:
    Moving(ModelCanvas& canvas, VariableId grabbed, QPointF start)
        : m_canvas(canvas), m_grabbed(grabbed), m_start(canvas.toDrawing(start)),
          m_moved(canvas.selection().variables), m_origins(canvas.positions()),
          m_arrow(canvas, grabbed, LooseEnd::Ignore)
    {
    }

    void moveTo(QPointF point) override
    {
        const QPointF shift = m_canvas.toDrawing(point) - m_start;
        m_dragging = m_dragging || shift.manhattanLength() * m_canvas.zoom() >=
                                       QApplication::startDragDistance() / 2.0;
        if (!m_dragging) {
            return;
        }
        m_connecting = m_moved.size() == 1 && m_canvas.variableAt(point, m_grabbed);
        Positions positions = m_origins;
        if (!m_connecting) {
            const QPointF origin = m_origins.at(m_grabbed);
            const QPointF step = aligned(origin + shift) - origin;
            for (const VariableId id : m_moved) {
                positions[id] += step;
            }
        }
        m_canvas.setPositions(std::move(positions));
        m_arrow.moveTo(m_connecting ? point : m_canvas.rectOf(m_grabbed).center());
    }

    void finish(QPointF point) override
    {
        moveTo(point);
        if (m_connecting) {
            m_arrow.finish(point);
        } else if (!m_dragging) {
            m_canvas.select({.variables = {m_grabbed}});
        } else if (m_canvas.positions() != m_origins) {
            m_canvas.commitPositions(ModelCanvas::tr("Move"));
        }
    }

    void paint(QPainter& painter) const override
    {
        if (m_connecting) {
            m_arrow.paint(painter);
        }
    }

private:
    /// In line with a variable that stays, if one is nearly so.
    QPointF aligned(QPointF place) const
    {
        QPointF result = place.toPoint();
        QPointF nearest(5 / m_canvas.zoom(), 5 / m_canvas.zoom());
        for (const auto& [id, other] : m_origins) {
            if (m_moved.contains(id)) {
                continue;
            }
            if (const double off = std::abs(other.x() - place.x()); off < nearest.x()) {
                nearest.setX(off);
                result.setX(other.x());
            }
            if (const double off = std::abs(other.y() - place.y()); off < nearest.y()) {
                nearest.setY(off);
                result.setY(other.y());
            }
        }
        return result;
    }

    ModelCanvas& m_canvas;
    VariableId m_grabbed;
    QPointF m_start;
    std::set<VariableId> m_moved;
    Positions m_origins;
    Connecting m_arrow;
    bool m_dragging = false;
    bool m_connecting = false;
};

} // namespace

std::unique_ptr<Gesture> panning(ModelCanvas& canvas, QPointF start)
{
    return std::make_unique<Panning>(canvas, start);
}

std::unique_ptr<Gesture> banding(ModelCanvas& canvas, QPointF start)
{
    return std::make_unique<Banding>(canvas, start);
}

std::unique_ptr<Gesture> moving(ModelCanvas& canvas, VariableId grabbed, QPointF start)
{
    return std::make_unique<Moving>(canvas, grabbed, start);
}

std::unique_ptr<Gesture> connecting(ModelCanvas& canvas, VariableId cause, LooseEnd looseEnd)
{
    return std::make_unique<Connecting>(canvas, cause, looseEnd);
}

} // namespace icr::ui
