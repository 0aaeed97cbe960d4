#pragma once

#include "ui/charts/Figure.h"
#include "ui/export/Artwork.h"
#include "ui/graph/Arrangement.h"
#include "ui/person/session/PersonCase.h"
#include "ui/services/Services.h"

class QWidget;

namespace icr::ui {

/// One A4 page: the action, what it is worth, what follows from it, the graph, the front and the
/// assumptions. Without positions, the graph is laid out as the page is painted.
Artwork planArtwork(const ShownPlan& shown, const Figure& front, const Positions& positions = {});

/// Asks for a file, and saves that page as PDF.
void exportPlan(const Services& services, QWidget* parent, const Artwork& artwork);

} // namespace icr::ui
