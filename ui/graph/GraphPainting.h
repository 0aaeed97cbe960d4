#pragma once

#include "ui/graph/GraphGeometry.h"
#include "ui/graph/GraphMarks.h"
#include "ui/theme/Colors.h"

#include <QPen>

class QPainter;

namespace icr::ui {

Ink inkOf(CausalRole role, bool locked);
Ink inkOf(const SketchNode& node);

/// Paints in the drawing's units, without clipping, so that every kind of export looks the same.
void paintGraph(QPainter& painter, const Sketch& sketch, const GraphGeometry& geometry,
                const GraphMarks& marks, const Look& look);

/// The outline and filling of a variable, without its name.
void paintBox(QPainter& painter, const SketchNode& node, const NodeBox& box, const Look& look);

/// With the marks at its ends that its type has. They are `headLength` long.
void paintEdge(QPainter& painter, const Curve& curve, EdgeType type, QPen pen, const Colors& colors,
               double headLength = 10);

/// An arrow that an action has cut.
void paintCutEdge(QPainter& painter, const Curve& curve, const Look& look);

/// The link between two variables that failed a test of independence.
void paintFailedTest(QPainter& painter, const Curve& curve, const Look& look, double badgeAt = 0.5);

/// The ring around a variable that an action sets.
void paintSetHalo(QPainter& painter, const NodeBox& box, const Colors& colors);

/// A plus, a minus, or a wave for an effect that goes both ways.
void paintSign(QPainter& painter, QPointF centre, Trend direction, const QColor& color,
               const Colors& colors);

/// With a margin for halos and badges.
QRectF boundsOf(const GraphGeometry& geometry);

/// Maps the drawing into the middle of `space`, as large as fits but no larger than `mostZoom`.
QTransform fitting(const QRectF& drawing, const QRectF& space, double mostZoom);

} // namespace icr::ui
