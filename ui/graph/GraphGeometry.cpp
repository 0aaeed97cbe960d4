#include "ui/graph/GraphGeometry.h"

#include "ui/graph/Detour.h"
#include "ui/theme/Theme.h"
#include "ui/widgets/Words.h"

#include <QFontMetricsF>

namespace icr::ui {
namespace {

constexpr int curveSteps = 24;

double lengthOf(QPointF vector)
{
    return std::sqrt(QPointF::dotProduct(vector, vector));
}

double lengthOfDetour(const Curve& curve)
{
    double length =
        lengthOf(curve.afterStart() - curve.start) + lengthOf(curve.end - curve.beforeEnd());
    for (std::size_t at = 1; at < curve.via.size(); ++at) {
        length += lengthOf(curve.via[at] - curve.via[at - 1]);
    }
    return length;
}

Curve bentCurve(QPointF from, QPointF to, double bend)
{
    const QPointF along = to - from;
    const QPointF left = QPointF(along.y(), -along.x()) / std::max(lengthOf(along), 1e-9);
    return {from, (from + to) / 2 + 2 * bend * left, to};
}

QRectF extentOf(const Curve& curve)
{
    if (!curve.via.empty()) {
        return curve.path().boundingRect();
    }
    // The curve lies within its ends and the midpoints of the legs to its control point.
    const QPointF a = (curve.start + curve.control) / 2;
    const QPointF b = (curve.end + curve.control) / 2;
    const auto [left, right] = std::minmax({curve.start.x(), curve.end.x(), a.x(), b.x()});
    const auto [top, bottom] = std::minmax({curve.start.y(), curve.end.y(), a.y(), b.y()});
    return {QPointF(left, top), QPointF(right, bottom)};
}

/// The t between `inside` and `outside` at which the curve is `gap` away from the box.
double exitParameter(const Curve& curve, const NodeBox& box, double gap, double inside,
                     double outside)
{
    for (int step = 0; step < 14; ++step) {
        const double middle = (inside + outside) / 2;
        (box.distanceTo(curve.at(middle)) < gap ? inside : outside) = middle;
    }
    return outside;
}

/// How badly the curve runs into the box: 0 if it keeps its clearance, little if it only comes
/// close, and the more the deeper it passes behind.
double overlapPenalty(const Curve& curve, const NodeBox& box, double clearance)
{
    const QRectF near = box.rect.adjusted(-clearance, -clearance, clearance, clearance);
    const double span = lengthOf(curve.end - curve.start);
    const int steps = std::clamp(static_cast<int>(span / 10), 8, 100);
    double nearest = clearance;
    for (int step = 1; step < steps; ++step) {
        if (const QPointF point = curve.at(static_cast<double>(step) / steps);
            near.contains(point)) {
            nearest = std::min(nearest, box.distanceTo(point));
        }
    }
    return (clearance - nearest) / clearance + (nearest < 1 ? 3 : 0);
}

Curve betweenOutlines(const Curve& whole, const NodeBox& from, const NodeBox& to)
{
    const double first = exitParameter(whole, from, 1, 0, 1);
    return whole.part(first, std::max(first, exitParameter(whole, to, 2.5, 1, 0)));
}

Curve loopOn(const NodeBox& box)
{
    const QPointF top(box.rect.center().x(), box.rect.top() - 2);
    return {top - QPointF(14, 0), top - QPointF(0, 64), top + QPointF(14, 0)};
}

} // namespace

double NodeBox::distanceTo(QPointF point) const
{
    const double x = std::abs(point.x() - rect.center().x()) - rect.width() / 2 + radius;
    const double y = std::abs(point.y() - rect.center().y()) - rect.height() / 2 + radius;
    return lengthOf({std::max(x, 0.0), std::max(y, 0.0)}) + std::min(std::max(x, y), 0.0) - radius;
}

QPointF Curve::at(double t) const
{
    if (!via.empty()) {
        double left = t * lengthOfDetour(*this);
        QPointF last = start;
        for (const QPointF point : via) {
            const double leg = lengthOf(point - last);
            if (left < leg) {
                return last + (point - last) * (left / leg);
            }
            left -= leg;
            last = point;
        }
        return last + (end - last) * (left / std::max(lengthOf(end - last), 1e-9));
    }
    return (1 - t) * (1 - t) * start + 2 * t * (1 - t) * control + t * t * end;
}

Curve Curve::part(double from, double to) const
{
    if (!via.empty()) {
        Curve piece{at(from), at((from + to) / 2), at(to)};
        const double whole = lengthOfDetour(*this);
        double passed = 0;
        QPointF last = start;
        for (const QPointF point : via) {
            passed += lengthOf(point - std::exchange(last, point));
            if (passed > from * whole && passed < to * whole) {
                piece.via.push_back(point);
            }
        }
        return piece;
    }
    const QPointF slope = (1 - from) * (control - start) + from * (end - control);
    return {at(from), at(from) + (to - from) * slope, at(to)};
}

QPainterPath Curve::path() const
{
    QPainterPath path(start);
    for (const QPointF point : via) {
        path.lineTo(point);
    }
    via.empty() ? path.quadTo(control, end) : path.lineTo(end);
    return path;
}

double Curve::distanceTo(QPointF point) const
{
    double nearest = lengthOf(point - start);
    for (int step = 0; step < curveSteps; ++step) {
        const QPointF from = at(static_cast<double>(step) / curveSteps);
        const QPointF along = at(static_cast<double>(step + 1) / curveSteps) - from;
        const double share = QPointF::dotProduct(point - from, along) /
                             std::max(QPointF::dotProduct(along, along), 1e-12);
        nearest = std::min(nearest, lengthOf(point - from - std::clamp(share, 0.0, 1.0) * along));
    }
    return nearest;
}

QRectF GraphGeometry::bounds() const
{
    QRectF all;
    for (const NodeBox& box : boxes) {
        all |= box.rect;
    }
    for (const Curve& curve : curves) {
        all |= extentOf(curve.part(0, 0.5)) | extentOf(curve.part(0.5, 1));
    }
    return all;
}

QFont graphTypeface(double pixels, QFont::Weight weight)
{
    QFont font = typeface(pixels, weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QString shownName(const SketchNode& node)
{
    constexpr qsizetype longest = 40;
    const QString name =
        (node.caption.empty() ? qt(node.name) : capitalized(qt(node.caption))).simplified();
    const QString brief =
        name.size() <= longest ? name : name.left(longest - 9) + u'…' + name.right(8);
    return node.level.empty() ? brief : statement(brief, qt(node.level).simplified().left(longest));
}

QString boxText(const SketchNode& node)
{
    return onTwoLines(shownName(node), 16);
}

NodeBox boxOf(const SketchNode& node)
{
    const QString lines = boxText(node);
    const double text = QFontMetricsF(graphTypeface(14)).size(0, lines).width();
    const double height = nodeHeight + (lines.contains('\n') ? 10 : 0);
    const double width = std::max(56.0, std::ceil(text) + 28 + (node.locked ? lockWidth : 0));
    return {{-width / 2, -height / 2, width, height},
            node.role == CausalRole::Effect ? 6 : nodeHeight / 2};
}

Curve curveBetween(const NodeBox& from, const NodeBox& to, double bend)
{
    return betweenOutlines(bentCurve(from.rect.center(), to.rect.center(), bend), from, to);
}

Curve routeBetween(const std::vector<NodeBox>& boxes, NodeId from, NodeId to, double bend)
{
    const NodeBox& first = boxes[indexOf(from)];
    const NodeBox& last = boxes[indexOf(to)];
    const double clearance = first.rect.height() / 4;
    const double span = lengthOf(last.rect.center() - first.rect.center());
    const double stride = std::max(clearance, span / 24);
    double best = bend;
    double least = std::numeric_limits<double>::infinity();
    for (int attempt = 0; attempt < 25 && least > 0; ++attempt) {
        // A bow that keeps two edges apart may only grow.
        const int strides = (attempt + 1) / 2;
        const double side = bend != 0 ? std::copysign(1, bend) : attempt % 2 * 2 - 1;
        const double tried = bend + side * strides * stride;
        const Curve curve = bentCurve(first.rect.center(), last.rect.center(), tried);
        const QRectF extent =
            extentOf(curve).adjusted(-clearance, -clearance, clearance, clearance);
        double harm = 0;
        for (std::size_t at = 0; at < boxes.size() && harm < least; ++at) {
            const bool isEnd = nodeAt(at) == from || nodeAt(at) == to;
            harm += !isEnd && boxes[at].rect.intersects(extent)
                        ? overlapPenalty(curve, boxes[at], clearance)
                        : 0;
        }
        // A wider bow must be clearly better.
        if (harm == 0 || harm < least - 0.2) {
            least = harm;
            best = tried;
        }
    }
    // A wide bow may leave the picture, and reads no better than a detour.
    const bool isPoor = least >= 1 || std::abs(best - bend) > 2 * first.rect.height();
    if (std::vector<QPointF> via = isPoor ? detourAround(boxes, from, to) : std::vector<QPointF>();
        !via.empty()) {
        return betweenOutlines({first.rect.center(), {}, last.rect.center(), std::move(via)}, first,
                               last);
    }
    return curveBetween(first, last, best);
}

GraphGeometry geometryOf(const Sketch& sketch, std::vector<NodeBox> boxes)
{
    // Beyond this a drawing is too dense for detours to help, and they would take too long.
    constexpr std::size_t mostPairs = 60'000;
    const bool detours = boxes.size() * sketch.edges().size() <= mostPairs;
    std::map<std::pair<VariableId, VariableId>, int> earlier;
    GraphGeometry geometry{std::move(boxes)};
    for (const SketchEdge& edge : sketch.edges()) {
        const NodeId from = sketch.nodeOf(edge.from);
        const NodeId to = sketch.nodeOf(edge.to);
        const NodeBox& first = geometry.boxes[indexOf(from)];
        const bool mutual =
            edge.type == EdgeType::Directed && sketch.cyclicEdges().contains({edge.to, edge.from});
        const int rank = earlier[std::minmax(edge.from, edge.to)]++;
        const int bows = mutual ? 1 : 2 * std::max(rank, edge.type == EdgeType::Bidirected ? 1 : 0);
        const double bend = bows * first.rect.height() / 2.5;
        if (from == to) {
            geometry.curves.push_back(loopOn(first));
        } else if (detours) {
            geometry.curves.push_back(routeBetween(geometry.boxes, from, to, bend));
        } else {
            geometry.curves.push_back(curveBetween(first, geometry.boxes[indexOf(to)], bend));
        }
    }
    return geometry;
}

GraphGeometry geometryOf(const Sketch& sketch, const Positions& positions)
{
    std::vector<NodeBox> boxes;
    boxes.reserve(sketch.nodes().size());
    for (const SketchNode& node : sketch.nodes()) {
        boxes.emplace_back(boxOf(node)).rect.moveCenter(positions.at(node.id));
    }
    return geometryOf(sketch, std::move(boxes));
}

} // namespace icr::ui
