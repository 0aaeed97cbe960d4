#pragma once

#include "ui/export/Artwork.h"
#include "ui/graph/GraphMarks.h"

#include <QRectF>

class QPainter;

namespace icr::ui {

/// Paints the project's graph for export: on white, with a title and a legend, and with the action
/// if there is one. `page` is in pixels of the screen, about 800 by 560. A project without
/// positions is laid out here, which takes a while if it is large; any thread may call this.
void paintGraphFigure(QPainter& painter, const QRectF& page, const Project& project,
                      const QString& title, const ActionOverlay& action = {});

/// That figure under the project's name, with its edges as the data behind it.
Artwork graphArtwork(Project project, ActionOverlay action = {});

} // namespace icr::ui
