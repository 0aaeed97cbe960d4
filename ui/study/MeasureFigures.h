#pragma once

#include "ui/charts/Figure.h"
#include "ui/export/Artwork.h"
#include "ui/study/StudyView.h"

namespace icr::ui {

/// A measure against the target for one project, or by project at the view's
/// target for the overview.
Figure measureFigure(const StudyView& view, Measure measure);

/// Improvement, cost, acceptance after refits and acceptance, as lettered panels.
Artwork overviewArtwork(const StudyView& view);

/// All the rejected if, for some method, under a quarter of them acted.
Base fairBase(const StudyView& view);

} // namespace icr::ui
