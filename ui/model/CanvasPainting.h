#pragma once

#include "ui/graph/GraphGeometry.h"
#include "ui/theme/Colors.h"

class QPainter;

// What the canvas draws beside the graph itself.
namespace icr::ui {

/// In the drawing's units, over an area of the widget.
void paintDots(QPainter& painter, const QRectF& area, const QColor& color);

/// An arrow that was refused.
void paintRefusedArrow(QPainter& painter, const NodeBox& cause, const NodeBox& effect,
                       const Colors& colors);

// These are in the widget's units.

void paintHandle(QPainter& painter, QPointF centre, const Colors& colors);
/// How to begin, for a canvas without variables.
void paintInvitation(QPainter& painter, const QRectF& space, const Look& look);
void paintMessage(QPainter& painter, const QRect& widget, const QString& text, Ink ink,
                  const Colors& colors);
void paintFocusFrame(QPainter& painter, const QRectF& widget, const Colors& colors);

} // namespace icr::ui
