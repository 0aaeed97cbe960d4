#pragma once

#include "ui/person/plan/ActionDiagram.h"
#include "ui/theme/Colors.h"

class QPainter;

namespace icr::ui {

/// With a key below it, which also says what is folded away.
void paintDiagram(QPainter& painter, const QRectF& room, const ActionDiagram& diagram,
                  const Look& look, bool keyed = true);

} // namespace icr::ui
