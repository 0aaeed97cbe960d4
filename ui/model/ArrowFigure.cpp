#include "ui/model/ArrowFigure.h"

#include "core/project/document/Variables.h"
#include "ui/widgets/Vocabulary.h"

#include <QCoreApplication>

#include <numeric>

namespace icr::ui {

Figure arrowFigure(const Project& project, const SketchEdge& arrow, const ArrowCurve& curve)
{
    const Vocabulary words(project);
    const NodeId cause = words.nodeOf(arrow.from);
    const NodeId effect = words.nodeOf(arrow.to);
    const ValueKind from = shapeOf(project.variables[indexOf(cause)].definition).kind;
    const ValueShape to = shapeOf(project.variables[indexOf(effect)].definition);
    Series line{.name = words.heading(effect),
                .stroke = from == ValueKind::Unordered ? Stroke::None : Stroke::Solid,
                .marker = hasLevels(from) ? Marker::Circle : Marker::None,
                .inLegend = false};
    for (const auto& [x, y] : curve.points) {
        line.points.push_back({x, y});
    }
    Figure figure{.title = QCoreApplication::translate("ArrowFigure", "Effect, on average"),
                  .x = {.title = words.headingWithUnit(cause), .categories = words.levels(cause)},
                  .y = {words.headingWithUnit(effect)},
                  .series = {line}};
    if (to.kind == ValueKind::Binary || to.kind == ValueKind::Unordered) {
        figure.y = {QCoreApplication::translate("ArrowFigure", "Chance of %1")
                        .arg(words.event(effect, static_cast<double>(to.levelCount - 1))),
                    -0.03, 1.03, true};
    } else if (to.kind == ValueKind::Ordered) {
        figure.y.categories = words.levels(effect);
    } else if (curve.strength > 0) {
        const auto [lowest, highest] = std::ranges::minmax(curve.points, {}, &Point::y);
        const double half = 0.53 * (highest.y - lowest.y) / curve.strength;
        figure.y.min = std::midpoint(lowest.y, highest.y) - half;
        figure.y.max = std::midpoint(lowest.y, highest.y) + half;
    }
    return figure;
}

} // namespace icr::ui
