#include "ui/graph/GraphView.h"

#include "ui/graph/GraphPainting.h"
#include "ui/widgets/Words.h"

#include <QHelpEvent>
#include <QPainter>
#include <QResizeEvent>
#include <QToolTip>
#include <ranges>

namespace icr::ui {
namespace {

using Symbol = GraphLegend::Symbol;

constexpr double viewMargin = 8;

QString explainNode(const Sketch& sketch, const SketchNode& node, const ActionOverlay& action)
{
    QStringList lines{qt(node.caption),
                      node.label.empty() ? qt(node.name) : qt(node.name + ": " + node.label)};
    lines.removeAll(QString());
    if (std::ranges::count(sketch.nodes(), CausalRole::Outcome, &SketchNode::role) > 0) {
        lines << GraphLegend::explanation(static_cast<Symbol>(node.role));
    }
    for (const auto& [applies, symbol] : {std::pair(node.locked, Symbol::Locked),
                                          {node.latent, Symbol::Latent},
                                          {action.set.contains(node.id), Symbol::Set}}) {
        if (applies) {
            lines << GraphLegend::explanation(symbol);
        }
    }
    if (node.error) {
        lines << sentence({node.error->message});
    }
    return lines.join('\n');
}

QString arrowsInWords(const Sketch& sketch)
{
    constexpr std::size_t most = 40;
    QStringList words{GraphView::tr("Variables: %1. Arrows: %2")
                          .arg(sketch.nodes().size())
                          .arg(sketch.edges().size())};
    for (const SketchEdge& edge : sketch.edges() | std::views::take(most)) {
        words << GraphView::tr("%1 to %2")
                     .arg(shownName(*sketch.find(edge.from)), shownName(*sketch.find(edge.to)));
    }
    return words.join(". ");
}

QString explainEdge(const Sketch& sketch, const SketchEdge& edge, const ActionOverlay& action)
{
    if (edge.type != EdgeType::Directed) {
        return GraphLegend::explanation(Symbol::Unresolved);
    }
    QStringList lines{
        GraphView::tr("%1 is a direct cause of %2.")
            .arg(shownName(*sketch.find(edge.from)), shownName(*sketch.find(edge.to)))};
    if (sketch.cyclicEdges().contains(edge)) {
        lines << GraphLegend::explanation(Symbol::Cycle);
    }
    if (action.set.contains(edge.to)) {
        lines << GraphLegend::explanation(Symbol::Cut);
    }
    return lines.join('\n');
}

} // namespace

GraphView::GraphView(const Theme& theme, JobRunner& jobs, QWidget* parent)
    : QWidget(parent), Spoken(*this, QAccessible::Graphic), m_theme(theme), m_arranger(jobs)
{
    setAccessibleName(tr("Causal graph"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(&theme, &Theme::changed, this, &GraphView::refit);
}

void GraphView::setProject(const Project& project)
{
    const Sketch before = std::exchange(m_sketch, Sketch(project));
    m_arrangement.reset();
    setSpokenValue(arrowsInWords(m_sketch));
    if (std::optional<Positions> own = ownPositions(m_sketch)) {
        m_arranger.forget();
        setPositions(*std::move(own));
    } else {
        // An edited graph stays as it was until its new layout comes, where another one does not.
        Positions kept;
        for (const SketchNode& node : m_sketch.nodes()) {
            const SketchNode* old = before.find(node.id);
            if (old != nullptr && old->name == node.name && old->caption == node.caption &&
                m_positions.contains(node.id)) {
                kept[node.id] = m_positions[node.id];
            }
        }
        setPositions(kept.size() == m_sketch.nodes().size() ? kept : Positions());
        m_arranger.request(m_sketch, [this](const Arrangement& arrangement) {
            setPositions(arrangement.bestFor(drawingSpace().size(), m_positions));
            m_arrangement = arrangement;
            refit();
        });
    }
    refit();
}

void GraphView::setAction(ActionOverlay action)
{
    m_marks.action = std::move(action);
    refit();
}

void GraphView::setPositions(Positions positions)
{
    m_positions = std::move(positions);
    m_geometry = m_positions.empty() ? GraphGeometry() : geometryOf(m_sketch, m_positions);
    update();
}

void GraphView::setTransform(const QTransform& transform)
{
    m_fitted = false;
    m_transform = transform;
    update();
    emit transformChanged();
}

void GraphView::fit()
{
    m_fitted = true;
    refit();
}

void GraphView::refit()
{
    update();
    if (!m_fitted) {
        return;
    }
    const QRectF space = drawingSpace();
    // A small graph grows with the view, but never to fill it with two or three variables.
    const double mostZoom = std::max(1.3, space.height() / 400) * look().scale;
    m_transform = m_positions.empty() ? QTransform::fromScale(look().scale, look().scale)
                                      : fitting(boundsOf(m_geometry), space, mostZoom);
    emit transformChanged();
}

QRectF GraphView::rectOf(VariableId id) const
{
    return m_positions.contains(id)
               ? m_transform.mapRect(m_geometry.boxes[indexOf(m_sketch.nodeOf(id))].rect)
               : QRectF();
}

QPointF GraphView::middleOf(const SketchEdge& edge) const
{
    const auto at = static_cast<std::size_t>(std::ranges::find(m_sketch.edges(), edge) -
                                             m_sketch.edges().begin());
    return at < m_geometry.curves.size() ? m_transform.map(m_geometry.curves[at].at(0.5))
                                         : QPointF();
}

GraphSelection GraphView::itemAt(QPointF point) const
{
    const QPointF place = m_transform.inverted().map(point);
    for (std::size_t at = m_geometry.boxes.size(); at-- > 0;) {
        if (m_geometry.boxes[at].distanceTo(place) <= 1) {
            return {.variables = {m_sketch.nodes()[at].id}};
        }
    }
    GraphSelection item;
    double nearest = 6 / m_transform.m11();
    for (std::size_t at = 0; at < m_geometry.curves.size(); ++at) {
        if (const double distance = m_geometry.curves[at].distanceTo(place); distance < nearest) {
            nearest = distance;
            item.edges = {m_sketch.edges()[at]};
        }
    }
    return item;
}

QString GraphView::explanationAt(QPointF point) const
{
    if (QString text = legend().explanationAt(point); !text.isEmpty()) {
        return text;
    }
    const GraphSelection item = itemAt(point);
    if (!item.variables.empty()) {
        return explainNode(m_sketch, *m_sketch.find(*item.variables.begin()), m_marks.action);
    }
    return item.empty() ? QString() : explainEdge(m_sketch, *item.edges.begin(), m_marks.action);
}

std::set<GraphLegend::Symbol> GraphView::legendSymbols() const
{
    return GraphLegend::symbolsOf(m_sketch, m_marks);
}

GraphLegend GraphView::legend() const
{
    return {legendSymbols(), QRectF(rect()).adjusted(viewMargin, 0, -viewMargin, -4), look()};
}

QRectF GraphView::drawingSpace() const
{
    return QRectF(rect()).adjusted(viewMargin, viewMargin, -viewMargin,
                                   -viewMargin - legend().height());
}

bool GraphView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = explanationAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : tip(text), this,
                       QRect(help->pos() - QPoint(12, 12), QSize(24, 24)));
    return true;
}

void GraphView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const GraphLegend key = legend();
    painter.save();
    painter.setClipRect(rect().adjusted(0, 0, 0, -qRound(key.height() + 6)));
    painter.setTransform(m_transform);
    paintBelow(painter);
    paintGraph(painter, m_sketch, m_geometry, m_marks, look());
    paintAbove(painter);
    painter.restore();
    key.paint(painter);
}

void GraphView::resizeEvent(QResizeEvent* event)
{
    if (m_fitted && m_arrangement) {
        setPositions(
            m_arrangement->bestFor(drawingSpace().size(), isVisible() ? m_positions : Positions()));
    }
    if (m_fitted) {
        return refit();
    }
    // A drawing that was wholly in view stays so.
    if (const QRectF drawn = m_transform.mapRect(boundsOf(m_geometry));
        !m_positions.empty() && QRectF({}, event->oldSize()).contains(drawn) &&
        !QRectF(rect()).contains(drawn)) {
        m_transform = fitting(boundsOf(m_geometry), drawingSpace(), m_transform.m11());
    }
    emit transformChanged();
}

} // namespace icr::ui
