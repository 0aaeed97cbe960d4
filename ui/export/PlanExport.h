#pragma once

#include "ui/export/Artwork.h"
#include "ui/person/PersonCase.h"
#include "ui/shell/Services.h"

class QWidget;

namespace icr::ui {

/// One A4 page: the action, what it is worth, what follows from it, the graph, the front and the
/// assumptions.
Artwork planArtwork(const ShownPlan& shown, const Figure& front);

/// Asks for a file, and saves that page as PDF.
void exportPlan(const Services& services, QWidget* parent, const ShownPlan& shown,
                const Figure& front);

} // namespace icr::ui
