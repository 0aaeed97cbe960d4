#pragma once

#include "ui/graph/GraphGeometry.h"

namespace icr::ui {

/// The points of the shortest way from the centre of one box to that of another that passes behind
/// no third, with its corners rounded. Empty if the way is straight, if there is none, or if there
/// are too many boxes to look for one.
std::vector<QPointF> detourAround(const std::vector<NodeBox>& boxes, NodeId from, NodeId to);

} // namespace icr::ui
