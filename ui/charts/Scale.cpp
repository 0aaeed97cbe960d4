#include "ui/charts/Scale.h"

#include "core/base/Numbers.h"
#include "ui/widgets/Words.h"

#include <QLineF>

#include <cmath>

namespace icr::ui {
namespace {

/// Liang and Barsky's clipping. Nothing if the line lies outside.
std::optional<QLineF> cutLine(const QLineF& line, Scale x, Scale y)
{
    double enters = 0;
    double leaves = 1;
    const auto limit = [&](Scale scale, double from, double change) {
        if (change == 0) {
            return scale.contains(from);
        }
        const double atMin = (scale.min - from) / change;
        const double atMax = (scale.max - from) / change;
        enters = std::max(enters, std::min(atMin, atMax));
        leaves = std::min(leaves, std::max(atMin, atMax));
        return enters <= leaves;
    };
    if (!limit(x, line.x1(), line.dx()) || !limit(y, line.y1(), line.dy())) {
        return std::nullopt;
    }
    return QLineF(line.pointAt(enters), line.pointAt(leaves));
}

std::vector<double> extentsOf(const Figure& figure, Qt::Orientation direction)
{
    const bool across = direction == Qt::Horizontal;
    std::vector<double> values;
    for (const Series& series : figure.series) {
        const bool lengthwise = series.marker == (across ? Marker::SideBar : Marker::Bar);
        const bool crosswise = series.marker == (across ? Marker::Bar : Marker::SideBar);
        for (const Datum& point : series.points) {
            const double value = across ? point.x : point.y;
            const double reach = crosswise ? series.barWidth / 2 : across ? 0 : point.error;
            const bool share = !across && !crosswise && figure.y.percent;
            values.insert(values.end(), {share ? std::max(value - reach, 0.0) : value - reach,
                                         share ? std::min(value + reach, 1.0) : value + reach,
                                         lengthwise ? point.base : value});
        }
    }
    for (const Guide& guide : figure.guides) {
        if (guide.orientation != direction) {
            values.push_back(guide.value);
        }
    }
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    return values;
}

} // namespace

Scale scaleOf(const Figure& figure, Qt::Orientation direction)
{
    const FigureAxis& axis = direction == Qt::Horizontal ? figure.x : figure.y;
    Scale scale;
    if (!axis.categories.isEmpty()) {
        scale = {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
    } else if (const auto values =
                   axis.min && axis.max ? std::vector<double>() : extentsOf(figure, direction);
               !values.empty()) {
        const auto [low, high] = std::ranges::minmax(values);
        const double room = high > low ? 0.05 * (high - low) : std::max(0.5, 0.1 * std::abs(high));
        scale = {low - room, high + room};
    }
    // Beyond this, differences overflow.
    constexpr double largest = 1e305;
    scale.min = std::clamp(axis.min.value_or(scale.min), -largest, largest);
    scale.max = std::clamp(axis.max.value_or(scale.max), -largest, largest);
    if (!(scale.max - scale.min > 1e-11 * std::max(1.0, std::abs(scale.min)))) {
        scale.max = scale.min + std::max(1.0, 0.1 * std::abs(scale.min));
    }
    return scale;
}

std::vector<Tick> ticksOf(const FigureAxis& axis, Scale scale, double wanted)
{
    std::vector<Tick> ticks;
    for (const QString& category : axis.categories) {
        ticks.push_back({static_cast<double>(ticks.size()), category});
    }
    std::vector<double> values = axis.ticks;
    if (ticks.empty() && values.empty()) {
        const double step =
            std::max(axis.whole ? 1.0 : 0.0,
                     roundStep((scale.max - scale.min) / std::clamp(wanted, 2.5, 9.0)));
        const double first = std::ceil(scale.min / step - 1e-9);
        for (int count = 0; count < 30; ++count) {
            values.push_back((first + count) * step + 0.0);
        }
    }
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    for (const double value : ticks.empty() ? values : std::vector<double>()) {
        ticks.push_back({value, axis.percent ? number(100 * value, 12) + '%' : number(value, 12)});
    }
    std::erase_if(ticks, [&](const Tick& tick) {
        return !scale.contains(tick.value) || (axis.percent && !Scale().contains(tick.value));
    });
    return ticks;
}

QList<QPointF> lineOf(const Series& series, Scale x, Scale y)
{
    QList<QPointF> corners;
    for (const Datum& point : series.points) {
        if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
            continue;
        }
        if (series.stroke == Stroke::Steps && !corners.isEmpty()) {
            corners.append({point.x, corners.last().y()});
        }
        corners.append({point.x, point.y});
    }
    QList<QPointF> inside;
    for (qsizetype at = 1; at < corners.size(); ++at) {
        if (const auto piece = cutLine({corners[at - 1], corners[at]}, x, y)) {
            if (inside.isEmpty() || inside.last() != piece->p1()) {
                inside.append(piece->p1());
            }
            inside.append(piece->p2());
        }
    }
    return inside;
}

} // namespace icr::ui
