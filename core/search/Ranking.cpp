#include "core/search/Ranking.h"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace icr {

// With two objectives, in order of the first, a point is dominated by a front exactly if it is by
// that front's latest member, and those members' second objectives rise (Jensen, 2003).
std::vector<Front> sortIntoFronts(std::span<const Objectives> points)
{
    Front order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::tie(points[a].first, points[a].second, a) <
               std::tie(points[b].first, points[b].second, b);
    });
    std::vector<Front> fronts;
    for (const std::size_t point : order) {
        const auto home = std::ranges::partition_point(fronts, [&](const Front& front) {
            return points[front.back()].second <= points[point].second;
        });
        (home == fronts.end() ? fronts.emplace_back() : *home).push_back(point);
    }
    return fronts;
}

std::vector<double> crowdingDistances(std::span<const Objectives> points, const Front& front)
{
    std::vector<double> distances(front.size(), std::numeric_limits<double>::infinity());
    for (std::size_t at = 1; at + 1 < front.size(); ++at) {
        const Objectives& first = points[front.front()];
        const Objectives& last = points[front.back()];
        const Objectives& before = points[front[at - 1]];
        const Objectives& after = points[front[at + 1]];
        distances[at] = (after.first - before.first) / (last.first - first.first) +
                        (before.second - after.second) / (first.second - last.second);
    }
    return distances;
}

double hypervolume(std::span<const Objectives> points, const Front& front, Objectives reference)
{
    double area = 0;
    for (const std::size_t member : front) {
        const Objectives& point = points[member];
        if (point.first < reference.first && point.second < reference.second) {
            area += (reference.first - point.first) * (reference.second - point.second);
            reference.second = point.second;
        }
    }
    return area;
}

} // namespace icr
