#include "ui/graph/GraphThumbnail.h"

#include "ui/graph/GraphPainting.h"

#include <QPainter>

namespace icr::ui {

GraphThumbnail::GraphThumbnail(const Theme& theme, JobRunner& jobs, QWidget* parent)
    : QWidget(parent), m_theme(theme), m_arranger(jobs)
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&theme, &Theme::changed, this, qOverload<>(&QWidget::update));
}

void GraphThumbnail::setProject(const Project& project)
{
    m_sketch = Sketch(project);
    m_positions.clear();
    update();
    m_arranger.request(m_sketch, [this](const Arrangement& arrangement) {
        m_positions = arrangement.right;
        update();
    });
}

void GraphThumbnail::paintEvent(QPaintEvent* /*event*/)
{
    if (m_positions.empty()) {
        return;
    }
    const Look look{m_theme.colors()};
    const double room = std::sqrt(width() * height() / static_cast<double>(m_positions.size()));
    const double radius = std::clamp(room / 7, 2.0, 7.5);
    QPolygonF centres;
    for (const SketchNode& node : m_sketch.nodes()) {
        centres << m_positions.at(node.id);
    }
    const QRectF extent = centres.boundingRect();
    const auto stretch = [&](int space, double span) {
        return std::min(0.7, (space - 4 * radius) / std::max(span, 1.0));
    };
    std::vector<NodeBox> boxes;
    for (const QPointF centre : centres) {
        const QPointF offset = centre - extent.center();
        QRectF dot(0, 0, 2 * radius, 2 * radius);
        dot.moveCenter(QRectF(rect()).center() +
                       QPointF(offset.x() * stretch(width(), extent.width()),
                               offset.y() * stretch(height(), extent.height())));
        const bool isEffect = m_sketch.nodes()[boxes.size()].role == CausalRole::Effect;
        boxes.push_back({dot, isEffect ? radius / 2.5 : radius});
    }
    const GraphGeometry geometry = geometryOf(m_sketch, std::move(boxes));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t at = 0; at < geometry.curves.size(); ++at) {
        paintEdge(painter, geometry.curves[at], m_sketch.edges()[at].type,
                  QPen(look.colors.tint(Ink::Muted, 0.65), 1.1), look.colors, 0.85 * radius);
    }
    for (std::size_t at = 0; at < geometry.boxes.size(); ++at) {
        paintBox(painter, m_sketch.nodes()[at], geometry.boxes[at], look);
    }
}

} // namespace icr::ui
