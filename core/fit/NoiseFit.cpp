#include "core/fit/NoiseFit.h"

#include "core/base/Numbers.h"
#include "core/fit/Basis.h"
#include "core/model/Distribution.h"

#include "core/data/Sorting.h"
#include "core/fit/FitLimits.h"
#include <algorithm>
#include <array>

namespace icr {
namespace {

constexpr std::array probabilities{0.001, 0.005, 0.01, 0.025, 0.05, 0.1,   0.15, 0.2,   0.25,
                                   0.3,   0.35,  0.4,  0.45,  0.5,  0.55,  0.6,  0.65,  0.7,
                                   0.75,  0.8,   0.85, 0.9,   0.95, 0.975, 0.99, 0.995, 0.999};

/// Misfits are in standard errors. They count at most `mostRowsForQuantiles`, so that a huge table
/// does not lengthen the equation for differences that change no advice.

constexpr double normalMisfit = 2.75;
constexpr double curveMisfit = 1.75;
constexpr std::size_t mostPoints = 12;

/// In standard deviations for each of the normal's. Tied residuals would otherwise make a spike
/// of density, and one lucky value could settle a person's outcome.
constexpr double leastSlope = 0.03;

struct Point {
    double probability;
    double score;
    double value;
};

std::vector<Point> pointsOf(const std::vector<double>& sorted, double deviation)
{
    const auto count = static_cast<double>(sorted.size());
    std::vector<Point> points;
    for (const double p : probabilities) {
        if (count * std::min(p, 1 - p) >= 2.5) {
            const double place = p * count - 0.5;
            const auto below = static_cast<std::size_t>(place);
            points.push_back(
                {p, Distribution().quantile(p),
                 std::lerp(sorted[below], sorted[below + 1], place - std::floor(place))});
        }
    }
    // Ties are spread outwards from the median.
    const std::size_t middle = points.size() / 2;
    for (std::size_t away = 1; away <= middle && middle + away < points.size(); ++away) {
        Point& above = points[middle + away];
        Point& below = points[middle - away];
        const double room =
            leastSlope * deviation * (above.score - points[middle + away - 1].score);
        above.value = std::max(above.value, points[middle + away - 1].value + room);
        below.value = std::min(below.value, points[middle - away + 1].value - room);
    }
    return points;
}

/// How far the point lies from a law that gives its value this normal score. The arcsine makes
/// the error of a share the same everywhere.
double quantileError(const Point& point, double score, double rows)
{
    const auto angle = [](double p) { return std::asin(std::sqrt(p)); };
    return 2 * std::sqrt(rows) *
           std::abs(angle(Distribution().cumulative(score)) - angle(point.probability));
}

/// Starts from the two ends, and adds the worst point until none is far off.
std::vector<Point> simplify(const std::vector<Point>& points, double rows)
{
    std::vector<std::size_t> kept{0, points.size() - 1};
    while (kept.size() < mostPoints) {
        double worst = curveMisfit;
        std::size_t chosen = 0;
        for (std::size_t line = 1; line < kept.size(); ++line) {
            const Point& from = points[kept[line - 1]];
            const Point& to = points[kept[line]];
            for (std::size_t at = kept[line - 1] + 1; at < kept[line]; ++at) {
                const double share = (points[at].value - from.value) / (to.value - from.value);
                const double off =
                    quantileError(points[at], std::lerp(from.score, to.score, share), rows);
                if (off > worst) {
                    worst = off;
                    chosen = at;
                }
            }
        }
        if (chosen == 0) {
            break;
        }
        kept.insert(std::ranges::upper_bound(kept, chosen), chosen);
    }
    std::vector<Point> result(kept.size());
    std::ranges::transform(kept, result.begin(), [&](std::size_t at) { return points[at]; });
    return result;
}

} // namespace

Expression fitNoise(std::vector<double> residuals, double deviation)
{
    sortNumbers(residuals);
    const double rows = static_cast<double>(std::min(residuals.size(), mostRowsForQuantiles));
    const std::vector<Point> points = pointsOf(residuals, deviation);
    const bool exact = residuals.back() - residuals.front() < deviation;
    if (exact || points.size() < 3 || std::ranges::all_of(points, [&](const Point& point) {
            return quantileError(point, point.value / deviation, rows) < normalMisfit;
        })) {
        return Expression::call("normal", {0, roundToDigits(deviation, 3)});
    }
    const std::vector<Point> kept = simplify(points, rows);
    std::vector<Expression> pairs;
    for (std::size_t at = 0; at < kept.size(); ++at) {
        double room = deviation / 4;
        for (const std::size_t other : {at - 1, at + 1}) {
            if (other < kept.size()) {
                room = std::min(room, std::abs(kept[other].value - kept[at].value));
            }
        }
        pairs.insert(pairs.end(), {kept[at].probability, roundWithin(kept[at].value, room / 50)});
    }
    return Expression::call("quantiles", pairs);
}

} // namespace icr
