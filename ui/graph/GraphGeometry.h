#pragma once

#include "core/project/editing/Sketch.h"

#include <QFont>
#include <QPainterPath>

namespace icr::ui {

/// The centre of each variable, in the drawing's units, which are pixels at a zoom of 100%.
using Positions = std::map<VariableId, QPointF>;

/// The outline of a variable.
struct NodeBox {
    QRectF rect;
    double radius = 0;

    /// Negative inside.
    double distanceTo(QPointF point) const;
};

/// A quadratic Bézier curve, or else a detour.
struct Curve {
    QPointF start;
    QPointF control;
    QPointF end;
    /// The points between the ends of a detour, which has no use for its control point.
    std::vector<QPointF> via;

    /// Points that give the directions at the two ends.
    QPointF afterStart() const { return via.empty() ? control : via.front(); }
    QPointF beforeEnd() const { return via.empty() ? control : via.back(); }

    QPointF at(double t) const;
    /// The piece between two values of t.
    Curve part(double from, double to) const;
    QPainterPath path() const;
    double distanceTo(QPointF point) const;
};

/// Where everything of a sketch is drawn.
struct GraphGeometry {
    /// In the order of the sketch's nodes, and of its edges.
    std::vector<NodeBox> boxes;
    std::vector<Curve> curves;

    QRectF bounds() const;
};

inline constexpr double nodeHeight = 34;
/// What a lock takes in front of the name.
inline constexpr double lockWidth = 15;

/// Unhinted, so that a name fills its box alike at every zoom and in every export.
QFont graphTypeface(double pixels, QFont::Weight weight = QFont::Medium);

/// Its caption, or else its name. A very long one is shortened in the middle.
QString shownName(const SketchNode& node);

/// The same as it is written in its box.
QString boxText(const SketchNode& node);

/// Centred on the origin. An effect of the outcome has corners, so that colour is not its only
/// sign.
NodeBox boxOf(const SketchNode& node);

/// From outline to outline, bowed to the left by `bend` at its middle.
Curve curveBetween(const NodeBox& from, const NodeBox& to, double bend);

/// The least bow, starting from `bend`, that avoids the other boxes, or else a detour around them.
Curve routeBetween(const std::vector<NodeBox>& boxes, NodeId from, NodeId to, double bend);

/// Bows the edges around boxes, and apart where several join the same two variables.
GraphGeometry geometryOf(const Sketch& sketch, std::vector<NodeBox> boxes);

/// Every variable must have a position.
GraphGeometry geometryOf(const Sketch& sketch, const Positions& positions);

} // namespace icr::ui
