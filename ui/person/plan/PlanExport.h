#pragma once

#include "core/sensitivity/SensitivityAnalysis.h"
#include "ui/export/Artwork.h"
#include "ui/person/session/PersonCase.h"
#include "ui/services/Services.h"

class QWidget;

namespace icr::ui {

/// One A4 page for the person it is about: what to do, what that is likely to bring, and how sure
/// we are, with the technical detail in a footnote.
Artwork planArtwork(const ShownPlan& shown);

ShownPlan withWeakestPoint(ShownPlan shown, const PlanDoubts& doubts);

/// Asks for a file, and saves that page as PDF.
void exportPlan(const Services& services, QWidget* parent, const Artwork& artwork);

} // namespace icr::ui
