#pragma once

#include "ui/graph/GraphGeometry.h"

#include <memory>

class QPainter;

namespace icr::ui {

class ModelCanvas;

/// What the canvas does from a press of the mouse to its release. Points are in the widget.
/// A gesture that is destroyed without being finished leaves the project as it was.
class Gesture {
public:
    virtual ~Gesture() = default;

    virtual void moveTo(QPointF point) = 0;
    virtual void finish(QPointF /*point*/) {}
    /// In the drawing's units.
    virtual void paint(QPainter& /*painter*/) const {}
};

std::unique_ptr<Gesture> panning(ModelCanvas& canvas, QPointF start);

/// Adds the variables that a rubber band touches to the selection.
std::unique_ptr<Gesture> banding(ModelCanvas& canvas, QPointF start);

/// Moves the selected variables. A single one that is dropped on another is connected to it
/// instead.
std::unique_ptr<Gesture> moving(ModelCanvas& canvas, VariableId grabbed, QPointF start);

enum class LooseEnd { Ignore, AddVariable };

/// Draws an arrow to the variable under the pointer, and shows the cycle if it would close one.
std::unique_ptr<Gesture> connecting(ModelCanvas& canvas, VariableId cause, LooseEnd looseEnd);

} // namespace icr::ui
