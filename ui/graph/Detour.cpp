#include "ui/graph/Detour.h"

#include <QLineF>
#include <cmath>

namespace icr::ui {

namespace {

constexpr std::size_t mostBoxesOfDetour = 60;

/// By the clipping of Liang and Barsky.
bool crosses(QPointF from, QPointF to, const QRectF& box)
{
    double enter = 0;
    double leave = 1;
    const auto clip = [&](double start, double along, double low, double high) {
        if (along == 0) {
            return start > low && start < high;
        }
        const double a = (low - start) / along;
        const double b = (high - start) / along;
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
        return enter < leave;
    };
    return clip(from.x(), to.x() - from.x(), box.left(), box.right()) &&
           clip(from.y(), to.y() - from.y(), box.top(), box.bottom());
}

/// A* over the lines of sight, from the first point to the second.
std::vector<QPointF> shortestWay(const std::vector<QPointF>& points,
                                 const std::vector<QRectF>& obstacles)
{
    constexpr double priceOfTurn = 12;
    std::vector<double> reached(points.size(), HUGE_VAL);
    std::vector<double> left(points.size());
    std::vector<std::size_t> before(points.size());
    std::ranges::transform(points, left.begin(),
                           [&](QPointF point) { return QLineF(point, points[1]).length(); });
    reached[0] = 0;
    for (std::size_t here = 0; here != 1;) {
        left[here] = HUGE_VAL;
        std::size_t best = here;
        for (std::size_t next = 0; next < points.size(); ++next) {
            const QPointF leg = points[next] - points[here];
            const double length =
                reached[here] + std::sqrt(QPointF::dotProduct(leg, leg)) + priceOfTurn;
            if (length < reached[next] && std::ranges::none_of(obstacles, [&](const QRectF& box) {
                    return crosses(points[here], points[next], box);
                })) {
                reached[next] = length;
                before[next] = here;
            }
            best = reached[next] + left[next] < reached[best] + left[best] ? next : best;
        }
        if (best == here) {
            return {};
        }
        here = best;
    }
    std::vector<QPointF> way{points[1]};
    for (std::size_t at = 1; at != 0; at = before[at]) {
        way.push_back(points[before[at]]);
    }
    std::ranges::reverse(way);
    return way;
}

} // namespace

std::vector<QPointF> detourAround(const std::vector<NodeBox>& boxes, NodeId from, NodeId to)
{
    if (boxes.size() > mostBoxesOfDetour) {
        return {};
    }
    // Arrows that round the same corner keep to lanes of their own.
    const double margin = 5 + 1.5 * static_cast<double>((indexOf(from) + 2 * indexOf(to)) % 5);
    std::vector<QPointF> points{boxes[indexOf(from)].rect.center(),
                                boxes[indexOf(to)].rect.center()};
    std::vector<QRectF> obstacles;
    for (const double room : {margin, 4.0}) {
        points.resize(2);
        obstacles.clear();
        for (std::size_t at = 0; at < boxes.size(); ++at) {
            if (nodeAt(at) != from && nodeAt(at) != to) {
                const QRectF around = boxes[at].rect.adjusted(-room, -room, room, room);
                points.insert(points.end(), {around.topLeft(), around.topRight(),
                                             around.bottomLeft(), around.bottomRight()});
                obstacles.push_back(around.adjusted(0.5, 0.5, -0.5, -0.5));
            }
        }
        const std::vector<QPointF> way = shortestWay(points, obstacles);
        std::vector<QPointF> rounded;
        for (std::size_t at = 1; at + 1 < way.size(); ++at) {
            const auto towards = [&](QPointF other) {
                const QLineF leg(way[at], other);
                return leg.pointAt(std::min(0.45, 3 * room / std::max(leg.length(), 1.0)));
            };
            const Curve corner{towards(way[at - 1]), way[at], towards(way[at + 1])};
            for (const double t : {0.0, 0.25, 0.5, 0.75, 1.0}) {
                rounded.push_back(corner.at(t));
            }
        }
        if (!way.empty()) {
            return rounded;
        }
    }
    return {};
}

} // namespace icr::ui
